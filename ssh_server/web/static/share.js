// Shares a result: by the phone's share sheet, by the clipboard, or as text to select.
//
// Browsers withhold the first two on plain http, and may refuse them if the tap was a moment ago.
// So the text is always shown too, with buttons to try again.

const byId = (id) => document.getElementById(id);

export function offerToShare(text, hasTouchScreen, onClose) {
  const dialog = byId("sharing");
  const advise = (advice) => (byId("share-advice").textContent = advice);

  function adviseSelecting() {
    advise("Select this text and copy it.");
    getSelection().selectAllChildren(byId("share-text"));
  }

  function copy() {
    navigator.clipboard
      .writeText(text)
      .then(() => advise("Copied. Paste it to your friends."), adviseSelecting);
  }

  function share() {
    navigator.share({ text }).then(
      () => dialog.close(),
      () => advise("Share this with your friends."),
    );
  }

  byId("share-text").textContent = text;
  byId("share").hidden = !navigator.share;
  byId("copy").hidden = !navigator.clipboard;
  byId("share").onclick = share;
  byId("copy").onclick = copy;
  byId("close").onclick = () => dialog.close();
  dialog.onclose = onClose;
  advise("Share this with your friends.");
  if (!dialog.open) dialog.showModal();

  if (navigator.share && hasTouchScreen) {
    share();
  } else if (navigator.clipboard) {
    copy();
  } else {
    adviseSelecting();
  }
}
