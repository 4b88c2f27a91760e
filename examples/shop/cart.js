const cart = new Set();

addEventListener("click", ({ target }) => {
  if (!target.matches("[data-add]")) return;
  // Each copy of the template is wrapped in an element that has the item's id.
  cart.add(target.dataset.add || target.closest("[data-id]").dataset.id);
  document.querySelector("output").textContent = [...cart].join(", ");
  document.querySelector("#extras").cart = cart;
});
