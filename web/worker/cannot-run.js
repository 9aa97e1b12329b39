/** Says why the page cannot run here, if it cannot. Inlined as a classic script that old browsers can parse. */

(() => {
  function reason() {
    if (location.protocol === "file:") {
      return (
        "Browsers do not let a page that is opened as a file start Python. " +
        "Put this folder on a web server, or run “logreg serve” and open the address that it prints."
      );
    }
    if (window.origin === "null") {
      return (
        "This frame is sandboxed too strictly for Python to start. Open it in a new tab, " +
        "or ask the page's author to add allow-same-origin to the frame's sandbox attribute."
      );
    }
    if (!(window.WebAssembly && "Tag" in WebAssembly && window.DecompressionStream && window.Worker)) {
      return (
        "This browser is too old to run Python, or has WebAssembly switched off. " +
        "Use a current version of Chrome, Edge, Firefox or Safari."
      );
    }
    return "";
  }

  /** @param {string} text */
  function say(text) {
    const notice = /** @type {HTMLElement} */ (document.getElementById("cannot-run"));
    notice.textContent = `${text} `;
    notice.hidden = false;
    document.documentElement.setAttribute("data-state", "error");
    return notice;
  }

  function explain() {
    const notice = say(reason());
    if (window.top === window) return;
    const link = notice.appendChild(document.createElement("a"));
    link.href = location.href;
    link.target = "_blank";
    link.textContent = "Open in a new tab";
  }

  /** @param {any} error In one of the page's own files, before it has started, it means a bad download. */
  function checkArrival({ target, filename }) {
    if (!/\/assets\/[^/]+$/.test(filename || target.src || target.href)) return;
    if (customElements.get("logreg-app") && target.rel !== "stylesheet") return;
    const notice = say("Part of this page did not arrive whole. Check your connection and try again.");
    const button = notice.appendChild(document.createElement("button"));
    button.textContent = "Try again";
    button.onclick = () => location.reload();
  }

  // This comes after parsing and before main.js, which leaves the page alone if there is a notice.
  const parsed = new Promise((resolve) => document.addEventListener("readystatechange", resolve));
  if (reason()) parsed.then(explain);
  else addEventListener("error", (error) => parsed.then(() => checkArrival(error)), true);
})();
