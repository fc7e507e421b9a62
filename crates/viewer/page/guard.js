// Comes first in the page, and is no module, so that it runs even if the rest is missing.
addEventListener("DOMContentLoaded", () => {
  if (document.documentElement.classList.contains("started")) return;
  const notice = Object.assign(document.createElement("p"), {
    className: "notice card",
    textContent: "This game cannot be shown. The page was cut short, or the browser is older than 2024.",
  });
  document.body.replaceChildren(notice);
});
