// Measures the methods that `hushrec eval` has no protocol for. Further arguments go to the builds.
//
//   cargo build --release
//   node bench/methods.mjs shelves events.csv.gz items.jsonl.gz cases.jsonl.gz
//   node bench/methods.mjs suggest items.jsonl.gz
//   node bench/methods.mjs forecast online-retail.csv.gz 2011-12-09    # the 28 days of trade up to that one
//   node bench/methods.mjs order u1.base u1.test --set loss=cofirank
//   node bench/methods.mjs blur user_artists.dat user_friends.dat

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { ROOT } from "../scripts/run.mjs";
import { folder, succeed, writeFiles } from "../tests/e2e/support/site.mjs";

const work = folder();
const hushrec = (...args) =>
  succeed(work, process.env.HUSHREC ?? join(ROOT, "target/release/hushrec"), args, { maxBuffer: 2 ** 30 });
const read = (file) => (file.endsWith(".gz") ? gunzipSync(readFileSync(file)) : readFileSync(file));
const lines = (file) => read(file).toString().trim().split(/\r?\n/);
const table = (file) => lines(file).map((line) => line.split("\t"));
const records = (file) => lines(file).map((line) => JSON.parse(line));
const sum = (values) => values.reduce((total, value) => total + value, 0);

function build(rows, ...flags) {
  writeFiles(work, { "events.csv": rows.join("\n") });
  hushrec("build", "--events", "events.csv", "--layout", "single", "--out", "out", ...flags);
}

/** The items of each query's answer. */
function answers(queries) {
  writeFiles(work, { "batch.jsonl": queries.map((query) => JSON.stringify(query)).join("\n") });
  const answered = hushrec("recommend", "out", "--batch", "batch.jsonl").trim().split("\n");
  return answered.map((line) => JSON.parse(line).items);
}

function grouped(rows, keyOf) {
  const groups = new Map();
  for (const row of rows) (groups.get(keyOf(row)) ?? groups.set(keyOf(row), []).get(keyOf(row))).push(row);
  return groups;
}

function commonest(values, count) {
  const groups = [...grouped(values, String)].sort((a, b) => b[1].length - a[1].length);
  return groups.slice(0, count).map(([value]) => value);
}

function ndcg(gains, all) {
  const dcg = (list) => sum(list.slice(0, 10).map((gain, place) => gain / Math.log2(place + 2)));
  return dcg(gains) / dcg(all.toSorted((a, b) => b - a));
}

/** The mean, with its 95% interval. */
function print(name, values) {
  const mean = sum(values) / values.length;
  const error = Math.sqrt(sum(values.map((value) => (value - mean) ** 2))) / values.length;
  console.log(`${name.padEnd(40)} ${mean.toFixed(3)} ±${(1.96 * error).toFixed(3)}`);
}

const JOBS = {
  /** How often one of three tags is among the next item's. */
  shelves(events, items, casesFile, ...flags) {
    const tags = new Map(records(items).map((item) => [item.id, item.tags ?? []]));
    const [rows, cases] = [lines(events), records(casesFile)];
    build(rows, "--items", resolve(items), ...flags);
    const tagsOf = (ids) => ids.flatMap((id) => tags.get(id) ?? []);
    const hits = (tagsAt) =>
      cases.map(({ truth }, index) => +tagsOf(truth).some((tag) => tagsAt(index).includes(tag)));
    const usual = commonest(tagsOf(rows.map((row) => row.slice(row.indexOf(",") + 1))), 3);
    const shelves = answers(cases.map(({ history }) => ({ history, shelves: "tags", count: 4 })));
    const candidates = {
      "the log's commonest tags": () => usual,
      "the history's commonest tags": (index) => commonest(tagsOf(cases[index].history.toReversed()), 3),
      shelves: (index) => shelves[index].map((item) => item.reasons[0].terms[0]),
    };
    for (const [name, tagsAt] of Object.entries(candidates)) print(`hit@3, ${name}`, hits(tagsAt));
  },

  /** How well the tags of every fifth item are found again. */
  suggest(file, ...flags) {
    const items = records(file);
    const hidden = items.filter((_, index) => index % 5 === 0);
    const shown = items.map((item, index) => JSON.stringify(index % 5 ? item : { ...item, tags: [] }));
    writeFiles(work, { "items.jsonl": shown.join("\n") });
    hushrec("build", "--items", "items.jsonl", "--layout", "single", "--out", "out", ...flags);
    const printed = hushrec("inspect", "out", "--suggest", "tags").trim().split("\n");
    const suggested = new Map(printed.map((line) => JSON.parse(line)).map(({ id, tags }) => [id, tags]));
    const pairs = hidden.map(({ id, tags }) => [suggested.get(id) ?? [], tags ?? []]);
    const shares = (own) => pairs.flatMap((pair) => pair[own].map((tag) => +pair[1 - own].includes(tag)));
    print("precision", shares(0));
    print("recall", shares(1));
  },

  /** How much of a day's 20 most ordered products a model of all earlier days lists. */
  forecast(file, lastDay, ...flags) {
    const sale = /^(\d+),([^,]+),.*,(\d{4}-\d\d-\d\d [\d:]+),[^,]*,(\d*),[^,]*$/;
    const sales = lines(file).flatMap((line) => {
      const [, order, item, time, customer] = line.match(sale) ?? [];
      return order ? [{ order, item, time, user: customer || order, day: time.slice(0, 10) }] : [];
    });
    const byDay = grouped(sales, (own) => own.day);
    const days = [...byDay.keys()].filter((day) => day <= lastDay).slice(-28);
    const csv = ({ user, order, item, time }) => `${user},${order},${item},${time}`;
    for (const [algorithm, ...more] of [["popular"], ["forecast", ...flags]]) {
      const shares = days.map((day) => {
        const earlier = sales.filter((own) => own.day < day).map(csv);
        build(["user,session,item,time", ...earlier], "--algorithm", algorithm, ...more);
        const buyers = new Map(byDay.get(day).map(({ user, item }) => [`${user} ${item}`, item]));
        const truth = commonest([...buyers.values()], 20);
        const [list] = answers([{ history: [], count: 20, time: `${day}T12:00:00Z`, utcOffset: 0 }]);
        return list.filter((item) => truth.includes(item.id)).length / 20;
      });
      print(`precision@20, ${algorithm}`, shares);
    }
  },

  /** The nDCG@10 of `mf` over the films that each user rated in the test set, with gains of 2^rating - 1. */
  order(base, test, ...flags) {
    const [known, hidden] = [base, test].map((file) => grouped(table(file), (row) => row[0]));
    const rows = table(base).map((row) => row.slice(0, 3).join());
    build(["user,item,rating", ...rows], "--algorithm", "mf", "--set", "popularity=0", ...flags);
    const rating = ([, item, value]) => ({ item, type: "rate", value: +value });
    const users = [...hidden.keys()];
    const lists = answers(
      users.map((user) => ({
        history: known.get(user).map(rating),
        allow: hidden.get(user).map((row) => row[1]),
      })),
    );
    const scores = users.map((user, index) => {
      const gains = new Map(hidden.get(user).map(([, item, value]) => [item, 2 ** value - 1]));
      const listed = lists[index].map((item) => gains.get(item.id));
      return ndcg(listed, [...gains.values()]);
    });
    print("nDCG@10", scores);
  },

  /** The nDCG@10 of newcomers who know one artist, with their friends' histories as they are and blurred. */
  blur(plays, friendships, ...flags) {
    const [artists, friends] = [plays, friendships].map((file) =>
      grouped(table(file).slice(1), (row) => row[0]),
    );
    const historyOf = (user) => (artists.get(user) ?? []).map((row) => row[1]);
    const users = [...artists.keys()];
    const isNewcomer = (user) => user % 4 === 0;
    const rows = users.flatMap((user) =>
      isNewcomer(user) ? [] : historyOf(user).map((id) => `${user},${id}`),
    );
    build(["user,item", ...rows], ...flags);
    const newcomers = users.filter((user) => isNewcomer(user) && historyOf(user).length > 1);
    const measure = (name, handed) => {
      const profiles = (user) => friends.get(user).map(([, name]) => ({ name, history: handed.get(name) }));
      const known = (user) => [historyOf(user)[user % historyOf(user).length]];
      const lists = answers(
        newcomers.map((user) => ({ history: known(user), friends: handed && profiles(user) })),
      );
      const scores = newcomers.map((user, index) => {
        const gains = lists[index].map((item) => +historyOf(user).includes(item.id));
        return ndcg(gains, historyOf(user).slice(1).fill(1));
      });
      print(`nDCG@10, ${name}`, scores);
    };
    measure("no friends");
    measure("friends", new Map(users.map((user) => [user, historyOf(user)])));
    for (const blur of [0, 0.25, 0.5]) {
      const lists = answers(
        users.map((user) => ({ history: historyOf(user), blur, seed: +user, count: 50 })),
      );
      const handed = new Map(users.map((user, index) => [user, lists[index].map((item) => item.id)]));
      measure(`friends with blur ${blur}`, handed);
      const real = users.flatMap((user) => handed.get(user).map((id) => +historyOf(user).includes(id)));
      print("  handed items that are real", real);
    }
  },
};

const [job, ...args] = process.argv.slice(2);
JOBS[job](...args);
