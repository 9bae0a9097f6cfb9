export function shuffles(deck: number[], seed: string): Generator<number[], never>;
