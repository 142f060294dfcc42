// Full-text search. Lunr and the text load on first use, as scripts, since file:// cannot fetch.
(() => {
  "use strict";

  /** @typedef {WorkbookSection & { score: number, words: number, terms: string[] }} Result */

  const SHOWN = 30;
  const BETWEEN_WORDS = /[^\p{L}\p{N}]+/u;
  const root = document.documentElement.dataset.root;
  const dialog = one(document, "dialog.search", HTMLDialogElement);
  const form = one(dialog, "form", HTMLFormElement);
  const input = one(form, "input", HTMLInputElement);
  const status = one(dialog, "[role=status]", HTMLElement);
  const list = one(dialog, "ol", HTMLOListElement);
  /** @type {Promise<lunr.Index> | undefined} */
  let loading;

  /** @type {<T extends Element>(parent: ParentNode, selector: string, kind: new () => T) => T} */
  function one(parent, selector, kind) {
    const found = parent.querySelector(selector);
    if (found instanceof kind) return found;
    throw new Error(`The page has no ${selector}`);
  }

  /** @type {(name: string) => Promise<Event>} */
  function load(name) {
    return new Promise((onload, onerror) => {
      const script = document.createElement("script");
      document.head.append(Object.assign(script, { src: `${root}theme/${name}`, onload, onerror }));
    });
  }

  async function buildIndex() {
    await Promise.all([load("lunr.js"), load("search-index.js")]);
    // So `table.refresh()` is two words.
    lunr.tokenizer.separator = BETWEEN_WORDS;
    // A word is kept beside its stem, or a half-typed one that is past its stem would be lost.
    /** @type {lunr.PipelineFunction} */
    const withStem = (token) => {
      const stem = lunr.stemmer(token.clone());
      return stem.str === token.str ? token : [token, stem];
    };
    lunr.Pipeline.registerFunction(withStem, "withStem");
    const builder = new lunr.Builder();
    builder.pipeline.add(withStem);
    builder.field("title", { boost: 5, extractor: (section) => section.heading || section.page });
    builder.field("page");
    builder.field("text");
    for (const [id, section] of workbookSections.entries()) builder.add({ ...section, id });
    return builder.build();
  }

  /** @type {(word: string) => string} */
  const stem = (word) => lunr.stemmer(new lunr.Token(word)).str;

  /** @type {(text: string) => string[]} */
  const split = (text) => text.toLowerCase().split(BETWEEN_WORDS).filter(Boolean);

  /**
   * Small words count only if there are no others.
   * @param {string} query
   */
  function wordsOf(query) {
    const words = split(query);
    const telling = words.filter((word) => lunr.stopWordFilter(new lunr.Token(word)));
    return [...new Set(telling.length > 0 ? telling : words)];
  }

  /**
   * The sections with a word or its beginning; failing that, with it as a part or misspelt.
   * @param {lunr.Index} index
   * @param {string} word
   */
  function hitsOf(index, word) {
    const hits = index.query((query) => {
      query.term([word, stem(word)], { boost: 10 });
      query.term(`${word}*`);
    });
    return hits.length > 0 || word.length < 4
      ? hits
      : index.query((query) => query.term(`*${word}*`).term(word, { editDistance: 1 }));
  }

  /**
   * How many neighbours of the query are neighbours in the text too.
   * @param {string} text
   * @param {string} query
   */
  function pairsIn(text, query) {
    const plain = ` ${split(text).join(" ")} `;
    const pairs = split(query).filter(
      (word, i, all) => i > 0 && plain.includes(` ${all[i - 1]} ${word}`),
    );
    return pairs.length;
  }

  /**
   * The sections that have every word, the best first. A pasted error has names of its own in it,
   * so if there are none, those with more than half of the words will do.
   * @param {lunr.Index} index
   * @param {string} query
   */
  function find(index, query) {
    const words = wordsOf(query);
    /** @type {Map<string, Result>} */
    const found = new Map();
    for (const hit of words.flatMap((word) => hitsOf(index, word))) {
      const result = found.get(hit.ref) ?? {
        ...workbookSections[Number(hit.ref)],
        score: 0,
        words: 0,
        terms: [],
      };
      result.score += hit.score;
      result.words++;
      result.terms.push(...Object.keys(hit.matchData.metadata));
      found.set(hit.ref, result);
    }
    const most = [...found.values()].filter((result) => result.words > words.length / 2);
    const complete = most.filter((result) => result.words === words.length);
    const results = complete.length > 0 ? complete : most;
    for (const result of results) result.score *= 1 + 2 * pairsIn(result.text, query);
    return { results: results.sort((a, b) => b.score - a.score), partial: complete.length === 0 };
  }

  /** @type {(result: Result, query: string) => (Node | string)[]} */
  function excerpt({ text, terms }, query) {
    // Terms have only letters and digits, so they need no escaping.
    const term = new RegExp(`(?<![\\p{L}\\p{N}])((?:${terms.join("|")})[\\p{L}\\p{N}]*)`, "iu");
    const phrase = text.toLowerCase().indexOf(query);
    const at = phrase >= 0 ? phrase : text.search(term);
    const start = at < 60 ? 0 : text.lastIndexOf(" ", at - 40) + 1;
    const end = `${text} `.indexOf(" ", Math.min(Math.max(at + 60, start + 160), text.length));
    const shown =
      (start > 0 ? "… " : "") + text.slice(start, end) + (end < text.length ? " …" : "");
    return shown.split(term).map((part, i) => (i % 2 ? element("mark", part) : part));
  }

  /**
   * @template {keyof HTMLElementTagNameMap} Name
   * @param {Name} name
   * @param {(Node | string)[]} children
   */
  function element(name, ...children) {
    const made = document.createElement(name);
    made.append(...children);
    return made;
  }

  /** @type {(result: Result, query: string) => HTMLLIElement} */
  function item(result, query) {
    const title = [result.page, result.heading].filter(Boolean).join(" › ");
    const link = element(
      "a",
      element("strong", title),
      element("small", ...excerpt(result, query)),
    );
    link.href = root + result.href;
    return element("li", link);
  }

  async function search() {
    /** @type {lunr.Index} */
    let index;
    try {
      if (!loading) status.textContent = "Loading …";
      loading ??= buildIndex();
      index = await loading;
    } catch {
      loading = undefined;
      status.textContent = "The search index did not load. Check your connection, and type again.";
      return;
    }
    const query = input.value.trim().toLowerCase();
    const { results, partial } = find(index, query);
    list.replaceChildren(...results.slice(0, SHOWN).map((result) => item(result, query)));
    status.textContent = query ? summary(results.length, partial) : "Type to search every page.";
  }

  /** @type {(count: number, partial: boolean) => string} */
  function summary(count, partial) {
    if (partial) {
      return `No section has all of these words.${count > 0 ? " These have most." : ""}`;
    }
    if (count > SHOWN) return `The best ${SHOWN} of ${count} sections`;
    return count === 1 ? "1 section" : `${count} sections`;
  }

  function open() {
    dialog.showModal();
    input.select();
    search();
  }

  one(document, ".open-search", HTMLElement).addEventListener("click", open);
  addEventListener("keydown", (event) => {
    const { target } = event;
    // Our own field keeps the focus for a frame after the dialog has closed.
    const typing = target !== input && target instanceof Element && target.matches("input, select");
    const busy = dialog.open || event.ctrlKey || event.metaKey || typing;
    if (event.key === "/" && !busy) {
      event.preventDefault();
      open();
    }
  });
  input.addEventListener("input", search);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await search();
    list.querySelector("a")?.click();
  });
  dialog.addEventListener("click", ({ target }) => {
    // The dialog itself is the target of a click on its backdrop.
    if (target === dialog || (target instanceof Element && target.closest("a, button")))
      dialog.close();
  });
  dialog.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      const stops = [input, ...list.querySelectorAll("a")];
      const at = stops.findIndex((stop) => stop.isSameNode(document.activeElement));
      stops[at + step]?.focus();
    } else if (event.key === "Escape") {
      // A search field would only empty itself.
      event.preventDefault();
      dialog.close();
    }
  });
})();
