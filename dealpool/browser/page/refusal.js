// The error that the source of deals gives. `problem` is the service's: { error, message }.

export class Refusal extends Error {
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/** The answer, or the refusal if there is no such deal. Other failures are thrown. */
export const orRefusal = (asked) =>
  asked.catch((error) => (error.problem?.error === "not_found" ? error : Promise.reject(error)));
