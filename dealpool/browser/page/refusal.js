// The error that the source of deals gives. `problem` is the service's: { error, message }.

export class Refusal extends Error {
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}
