/** The diagnosis: what is wrong, in plain words, each with a button that applies its remedy. */
import { all, button, byId, el, rebuild, setText } from "../dom.js";
import { send } from "../socket.js";
import { state, subscribe } from "../store.js";
import { t } from "../words.js";

const list = byId("findings");

/** @param {string} remedy */
const apply = (remedy) => send({ type: "remedy", name: remedy });

subscribe(["findings", "view"], ({ findings }) => {
  const mayChange = !state.view.locked.length && !state.view.hidden.length;
  rebuild(list, [findings.map(({ remedy }) => remedy), mayChange], () =>
    findings.map(({ code, remedy }) => {
      const action = mayChange && remedy ? button({}, () => apply(remedy), t(`remedy.${remedy}`)) : "";
      return el("div", { class: "note warning", "data-finding": code }, el("p"), action);
    }),
  );
  all("p", list).forEach((text, index) => {
    const { code, values, remedy } = findings[index];
    setText(text, t(`finding.${code}`, values) + (remedy ? "" : ` ${t(`advice.${code}`)}.`));
  });
});
