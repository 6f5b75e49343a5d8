// Trees to start from.

/** @type {(value: number, probability: number) => object} */
const draw = (value, probability) => ({ value, probability });

/** @type {Record<string, {tree: unknown, algorithm: string}>} */
export const EXAMPLES = {
  "A small tree": {
    tree: JSON.parse("[[3,12,8],[2,4,6],[14,5,2]]"),
    algorithm: "alpha_beta",
  },
  "A deep cut": {
    tree: JSON.parse("[[[[6,9],[4,8]],[[7,11],[3,5]]],[[[2,10],[5,1]],[[12,7],[8,4]]]]"),
    algorithm: "alpha_beta",
  },
  "A gamble": {
    tree: [
      { name: "safe", kind: "chance", children: [draw(4, 0.5), draw(6, 0.5)] },
      { name: "bold", kind: "chance", children: [draw(20, 0.3), draw(-2, 0.7)] },
    ],
    algorithm: "expectiminimax",
  },
};
