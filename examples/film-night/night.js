// Each person is a named profile on this device, and the list is a query with all of them as its group.
import { open } from "./hushrec/hushrec.js";

/** A film suits a person if it is among this many of their own best. */
const OWN_BEST = 6;

const rec = await open({ model: "hushrec/" });
const $ = (id) => document.getElementById(id);
const tell = (text) => $("message").replaceChildren(text);
function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Whose turn it is. A profile is stored only from its first film on. */
let current;
const historyOf = async (name) => (await rec.profiles()).find((own) => own.name === name)?.history ?? [];

/** Changes and drawings take turns, so that quick clicks do not overtake each other. */
let queue = Promise.resolve();
function inTurn(change) {
  queue = queue
    .then(change)
    .then(draw)
    .catch((error) => tell(error.message));
}

async function mark(profile, id, isLiked) {
  if (!isLiked) await rec.withdraw(id, { profile });
  else if (!(await rec.track(id, { type: "like", profile })))
    tell("Recording is paused, so that was not saved.");
}

function drawPeople(names) {
  const shown = () => [...$("people").querySelectorAll("input")];
  // Left alone where it can be, to keep the keyboard's focus.
  if (JSON.stringify(shown().map(({ value }) => value)) !== JSON.stringify(names)) {
    const radio = (value) => make("input", { type: "radio", name: "person", value });
    $("people").replaceChildren(
      ...names.map((name) => make("label", { className: "chip" }, radio(name), name)),
    );
  }
  for (const radio of shown()) radio.checked = radio.value === current;
}

async function drawPicks(members) {
  const picks = await rec.recommend({ group: { members, strategy: $("strategy").value }, count: 5 });
  // What anyone has seen is out for all, so it takes none of a person's best places.
  const deny = members.flatMap(({ history }) => history.map(({ item }) => item));
  const best = await Promise.all(
    members.map(({ history }) => rec.recommend({ history, deny, count: OWN_BEST })),
  );
  const row = ({ id, title }) => {
    const names = members
      .filter((_, index) => best[index].some((own) => own.id === id))
      .map(({ name }) => name);
    const suits = names.length ? `Suits ${new Intl.ListFormat("en").format(names)}` : "A compromise";
    return make("li", {}, make("b", {}, title), make("span", { className: "note" }, suits));
  };
  $("picks").replaceChildren(...picks.map(row));
}

async function draw() {
  const members = (await rec.profiles()).sort((a, b) => a.name.localeCompare(b.name));
  current ??= members[0]?.name;
  const names = new Set([...members.map(({ name }) => name), current ?? []].flat());
  drawPeople([...names].sort((a, b) => a.localeCompare(b)));
  const isLike = ({ type, value }) => type === "like" || (type === "rate" && value >= 4);
  const liked = (await historyOf(current)).filter(isLike).map(({ item }) => item);
  for (const box of $("films").querySelectorAll("input")) box.checked = liked.includes(box.value);
  $("who").textContent = current;
  if (members.length) await drawPicks(members);
  [$("marking").hidden, $("tonight").hidden] = [!current, !members.length];
}

const films = await rec.recommend({ history: [], count: 100 });
const cards = await Promise.all(films.map(({ id }) => rec.item(id)));
cards.sort((a, b) => a.title.localeCompare(b.title));
for (const genre of [...new Set(cards.map(({ attributes }) => attributes.tags[0]))].sort()) {
  const boxes = cards
    .filter(({ attributes }) => attributes.tags[0] === genre)
    .map(({ id, title }) => make("label", {}, make("input", { type: "checkbox", value: id }), title));
  $("films").append(make("fieldset", {}, make("legend", { className: "note" }, genre), ...boxes));
}

function takeName() {
  const name = $("name").value.trim();
  $("join").reset();
  tell("");
  return name;
}

$("join").onsubmit = (event) => {
  event.preventDefault();
  current = takeName();
  inTurn();
};
$("browse").onclick = () => $("join").reportValidity() && $("file").click();
$("file").onchange = () => {
  const [file] = $("file").files;
  const profile = takeName();
  inTurn(async () => {
    try {
      const added = await rec.import(JSON.parse(await file.text()), { profile });
      tell(added ? `Added the history of ${profile}.` : "That file has nothing new.");
      current = profile;
    } catch {
      tell("That file is not an exported history.");
    }
  });
};
$("people").onchange = ({ target }) => {
  current = target.value;
  inTurn();
};
$("films").onchange = ({ target: { value, checked } }) => {
  const profile = current;
  inTurn(() => mark(profile, value, checked));
};
$("strategy").onchange = () => inTurn();
$("save").onclick = async () => {
  const json = JSON.stringify({ format: "hushrec-history", version: 1, events: await historyOf(current) });
  make("a", {
    href: `data:application/json,${encodeURIComponent(json)}`,
    download: `${current}.json`,
  }).click();
};
$("leave").onclick = () => {
  const profile = current;
  current = undefined;
  $("name").focus();
  if (profile) inTurn(() => rec.removeProfile(profile));
};
// A name that was removed or erased must not stay on the page.
addEventListener("hush-privacy", ({ detail: { action, id } }) => {
  if (action === "erase" || id === current) current = undefined;
});
rec.subscribe(inTurn);
inTurn();
document.body.dataset.ready = "";
