// Copies from a screen as a terminal does: wrapped rows become one line, and lines lose their trailing spaces.

/** @param {Node} node */
function rowsAround(node) {
  return (node instanceof Element ? node : node.parentElement)?.closest(".rows");
}

/**
 * @param {Range} selected
 * @param {Element} row
 */
function selectedText(selected, row) {
  const part = new Range();
  part.selectNodeContents(row);
  if (row.contains(selected.startContainer)) part.setStart(selected.startContainer, selected.startOffset);
  if (row.contains(selected.endContainer)) part.setEnd(selected.endContainer, selected.endOffset);
  return String(part);
}

/** @param {ClipboardEvent} event */
export function copyFromScreen(event) {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return;
  const selected = selection.getRangeAt(0);
  const screen = rowsAround(selected.commonAncestorContainer);
  if (!screen) return;
  const rows = [...screen.children].filter((row) => selected.intersectsNode(row));
  const lines = rows.map((row, index) => {
    const text = selectedText(selected, row);
    const runsOn = row.classList.contains("wrapped") || index === rows.length - 1;
    return runsOn ? text : `${text.trimEnd()}\n`;
  });
  event.clipboardData?.setData("text/plain", lines.join(""));
  event.preventDefault();
}
