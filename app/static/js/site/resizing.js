/**
 * Makes Safari apply the media queries of a new window size. On a page with container queries it skips them
 * until some content changes (WebKit bug 310086), and the board would then jump under the finger.
 */

addEventListener("resize", () => {
  const { body } = document;
  // Each measurement makes the browser lay out the page: first for its new size, then for the added text.
  body.getBoundingClientRect();
  const text = body.appendChild(new Text("\u200b"));
  body.getBoundingClientRect();
  text.remove();
});
