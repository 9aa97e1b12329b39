// For a page that embeds logreg: gives each frame the height that it asks for.
addEventListener("message", ({ data, source }) => {
  if (data?.subject !== "lti.frameResize" || !(data.height > 0)) return;
  for (const frame of document.querySelectorAll("iframe")) {
    if (frame.contentWindow === source) frame.style.height = `${Math.min(data.height, 5000)}px`;
  }
});
// A frame that loaded before this script did has already asked.
for (const frame of document.querySelectorAll("iframe"))
  frame.contentWindow?.postMessage("logreg:height?", "*");
