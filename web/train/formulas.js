/** The formulas of a step, in MathML. */

import { html, mathml, nothing } from "lit";

const [w, g, v, m, s, eta] = ["w", "g", "v", "m", "s", "η"].map((name) => mathml`<mi>${name}</mi>`);
/** @param {string} name */
const ofRow = (name) => mathml`<msub><mi>${name}</mi><mi>i</mi></msub>`;
/** @param {unknown} content */
const math = (content) => html`<math displaystyle="true">${content}</math>`;
const [is, becomes, minus, plus] = ["=", "←", "−", "+"].map((sign) => mathml`<mo>${sign}</mo>`);
/** @param {unknown} direction */
const stepAlong = (direction) => math(mathml`${w}${becomes}${w}${minus}${eta}${direction}`);
/** @param {unknown} name */
const hat = (name) => mathml`<mover accent="true">${name}<mo>^</mo></mover>`;

export const SCORE = math(mathml`${ofRow("z")}${is}${ofRow("x")}<mo>·</mo>${w}`);
export const PROBABILITY = math(
  mathml`${ofRow("p")}${is}<mfrac><mn>1</mn><mrow><mn>1</mn>${plus}<msup><mi>e</mi><mrow>${minus}${ofRow("z")}</mrow></msup></mrow></mfrac>`,
);
export const RESIDUAL = math(mathml`${ofRow("r")}${is}${ofRow("p")}${minus}${ofRow("y")}`);

/** @param {import("../state/settings.js").Settings} settings */
export function gradientFormula({ loss, l2, method }) {
  const [n, b] = [mathml`<mi>n</mi>`, mathml`<mi>b</mi>`];
  /** @type {(top: unknown, bottom: unknown) => unknown} */
  const over = (top, bottom) => mathml`<mfrac>${top}${bottom}</mfrac>`;
  const isBatched = method === "mini-batch";
  const factor =
    loss === "mean" ? over(mathml`<mn>1</mn>`, isBatched ? b : n) : isBatched ? over(n, b) : nothing;
  const lambda = mathml`<mi>λ</mi>`;
  const penalty = l2 ? mathml`${plus}${loss === "mean" ? over(lambda, n) : lambda}${w}` : nothing;
  return math(
    mathml`${g}${is}${factor}<munder><mo>∑</mo><mi>i</mi></munder>${ofRow("r")}${ofRow("x")}${penalty}`,
  );
}

/** @type {Record<string, unknown[]>} */
export const UPDATES = {
  batch: [stepAlong(g)],
  "mini-batch": [stepAlong(g)],
  momentum: [math(mathml`${v}${becomes}<mi>β</mi>${v}${plus}${g}`), stepAlong(v)],
  adam: [
    math(mathml`${m}${becomes}<mn>0.9</mn>${m}${plus}<mn>0.1</mn>${g}`),
    math(mathml`${s}${becomes}<mn>0.999</mn>${s}${plus}<mn>0.001</mn><msup>${g}<mn>2</mn></msup>`),
    stepAlong(mathml`<mfrac>${hat(m)}<mrow><msqrt>${hat(s)}</msqrt>${plus}<mi>ε</mi></mrow></mfrac>`),
  ],
  newton: [stepAlong(mathml`<msup><mi>H</mi><mrow>${minus}<mn>1</mn></mrow></msup>${g}`)],
};
