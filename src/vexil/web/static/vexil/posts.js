// Shows the chosen post at once, and keeps the keyboard's place across the reload.
document.getElementById("which-post").addEventListener("change", (event) => {
  event.currentTarget.action = `#${event.target.id}`;
  event.currentTarget.requestSubmit();
});
