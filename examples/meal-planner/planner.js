// The day is one query with a `plan`: a slot for each meal, and bounds for the sum of their calories.
import { open } from "./hushrec/hushrec.js";

const DAY = [
  { name: "Breakfast", course: "breakfast" },
  { name: "Lunch", course: "main" },
  { name: "Dinner", course: "main" },
];

const rec = await open({ model: "hushrec/" });
const $ = (id) => document.getElementById(id);
function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const all = await rec.recommend({ history: [], count: 100 });
const cards = await Promise.all(all.map(({ id }) => rec.item(id)));
cards.sort((a, b) => a.title.localeCompare(b.title));
const caloriesOf = ({ id }) => Number(cards.find((card) => card.id === id).attributes.calories[0]);
const kcal = (calories) => `${calories.toLocaleString("en")} kcal`;

function showPlan(meals, message) {
  const row = (meal, slot) =>
    make(
      "li",
      {},
      make("span", { className: "note" }, DAY[slot].name),
      make("b", {}, meal.title),
      make("span", { className: "note" }, kcal(caloriesOf(meal))),
    );
  $("plan").replaceChildren(...meals.map(row));
  $("total").textContent = message;
}

async function drawPlan() {
  const [low, high] = [$("low").valueAsNumber, $("high").valueAsNumber];
  if (!(low <= high)) return showPlan([], "Give two numbers, the smaller one first.");
  const plan = { slots: DAY.map(({ course }) => ({ course })), sums: { calories: [low, high] } };
  // A meal that the visitor likes may be on the plan too.
  const meals = await rec.recommend({ plan, seen: "include" });
  const total = meals.reduce((sum, meal) => sum + caloriesOf(meal), 0);
  showPlan(meals, meals.length ? `${kcal(total)} in all` : "No plan fits these calories. Try a wider range.");
}

async function drawLikes() {
  // The latest opinion counts, so "Not interested" on a shelf overrules a like.
  const opinions = new Map((await rec.history()).map(({ item, type }) => [item, type]));
  for (const box of $("meals").querySelectorAll("input")) box.checked = opinions.get(box.value) === "like";
}

/** Changes and drawings take turns, so that quick clicks do not overtake each other. */
let queue = Promise.resolve();
function inTurn(change) {
  queue = queue
    .then(change)
    .then(drawLikes)
    .then(drawPlan)
    .catch((error) => showPlan([], error.message));
}

for (const cuisine of [...new Set(cards.map(({ attributes }) => attributes.tags[0]))].sort()) {
  const boxes = cards
    .filter(({ attributes }) => attributes.tags[0] === cuisine)
    .map(({ id, title }) => make("label", {}, make("input", { type: "checkbox", value: id }), title));
  $("meals").append(make("fieldset", {}, make("legend", { className: "note" }, cuisine), ...boxes));
}

$("meals").onchange = ({ target: { value, checked } }) =>
  inTurn(() => (checked ? rec.track(value, { type: "like" }) : rec.withdraw(value)));
$("calories").oninput = () => inTurn();
rec.subscribe(() => inTurn());
inTurn();
