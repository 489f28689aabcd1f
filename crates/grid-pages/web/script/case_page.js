// Starts the page of one case.

const container = find(document, ".stage", HTMLElement);
if (CAN_UNPACK) {
  unpack(embedded("replays-0")[0]).then((replay) => {
    container.replaceChildren();
    const stage = new Stage(container, [replay]);
    addEventListener("hashchange", () => stage.restore());
  });
} else {
  find(container, "p", HTMLElement).textContent = OLD_BROWSER;
}
