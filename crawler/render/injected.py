"""The JavaScript that we run in a page."""

# Runs before the page's own scripts. `__isBusy()` says whether anything has happened since it was last called,
# or is about to.
WATCH = """(() => {
    const SHORT_TIMER_MS = 2000, timers = new Set(), {setTimeout: set, clearTimeout: clear} = window;
    window.setTimeout = (work, delay, ...rest) => {
        const id = set(work, delay, ...rest);
        if (!(delay > SHORT_TIMER_MS)) {
            timers.add(id);
            set(() => timers.delete(id), delay);
        }
        return id;
    };
    window.clearTimeout = id => { timers.delete(id); clear(id); };

    const working = new Set();  // the workers that have not yet answered
    window.Worker = class extends Worker {
        constructor(...rest) {
            working.add(super(...rest));
            for (const end of ["message", "error"]) this.addEventListener(end, () => working.delete(this));
        }
        postMessage(...rest) { working.add(this); super.postMessage(...rest); }
    };

    let changed = true, changes = 0;
    new MutationObserver(() => { changed = true; changes++; }).observe(document, {
        subtree: true, childList: true, characterData: true, attributeFilter: ["href", "content"],
    });
    const isBlank = () => !document.body?.innerText.trim() && !document.querySelector("img,frame,iframe");
    window.__isBusy = () => {
        const busy = changed || timers.size + working.size > 0 || document.readyState !== "complete" || isBlank();
        changed = false;
        return busy;
    };

    // Links are noted at each step of a scroll, since a long list may drop the rows that are out of sight.
    const seen = new Set(), fresh = [];
    let notedAt = -1;
    const note = () => {
        if (notedAt === changes) return false;
        notedAt = changes;
        for (const {href, rel} of document.links) {
            if (seen.size < seen.add(href).size) fresh.push(Object.assign(document.createElement("a"), {href, rel}));
        }
        return true;
    };
    window.__newLinks = () => { note(); return fresh.splice(0).map(link => link.outerHTML).join(""); };

    const MAX_STEPS = 30;
    const {requestAnimationFrame: beforePaint} = window;
    const frame = () => new Promise(done => beforePaint(() => set(done)));
    const scrolls = box => box.scrollHeight > box.clientHeight && /auto|scroll/.test(getComputedStyle(box).overflowY);
    // Steps double while nothing changes, so a long page takes few. None jumps over an element that a script awaits.
    const awaited = new Set(), {observe} = IntersectionObserver.prototype;
    IntersectionObserver.prototype.observe = function (element) { observe.call(this, element); awaited.add(element); };
    const step = (box, screens) => {
        const before = box.scrollTop, screen = Math.min(box.clientHeight, innerHeight);
        const gaps = [...awaited].map(it => box.contains(it) ? it.getBoundingClientRect().top - innerHeight : -1);
        const far = gaps.reduce((least, gap) => gap < 0 ? least : Math.min(least, gap), screens * screen);
        box.scrollBy({top: Math.max(screen, far), behavior: "instant"});
        return box.scrollTop > before;
    };
    window.__scroll = async () => {
        // The end of a short list never leaves the window, so it is taken out of sight and brought back.
        const root = document.documentElement;
        root.style.translate = "-100000px";
        await frame();
        root.style.translate = "";
        const boxes = [document.scrollingElement ?? root, ...[...root.querySelectorAll("*")].filter(scrolls)];
        for (let steps = 0, screens = 1, tops; steps < MAX_STEPS; steps++) {
            await frame();
            const hasChanged = note();
            if (hasChanged && screens > 1) {  // the jump may have passed rows that are drawn only while in sight
                boxes.forEach((box, at) => box.scrollTo({top: tops[at], behavior: "instant"}));
            }
            screens = hasChanged || !steps ? 1 : 2 * screens;
            tops = boxes.map(box => box.scrollTop);
            if (!boxes.filter(box => step(box, screens)).length) {
                document.dispatchEvent(new Event("scroll", {bubbles: true}));
                return true;
            }
        }
        return false;
    };

    // A button that may lengthen a list is known by its place: it follows a list of links that is not a menu.
    const BUTTONS = `button, input[type=button], [role=button]:not([href]), a:not([href], [name]), a[href="#"],
        a[href^="javascript:"]`;
    const LINK = `a[href]:not([href^="#"], [href^="javascript:"])`;
    const MENUS = "nav, header, [role=navigation], [role=banner], [role=menu], [role=menubar], body > footer";
    const MAX_NAMESAKES = 2;  // more buttons with one label belong to a list's items, as "Remove" does
    const linkIn = node => node.matches(LINK) ? node : node.querySelector(LINK);
    const earlier = (node, fits) => { while ((node = node.previousElementSibling) && !fits(node)); return node; };
    const endsList = last => {
        const link = linkIn(last), inner = [...last.children].findLast(linkIn);
        const isItem = node => node.localName === last.localName && linkIn(node) && linkIn(node).href !== link.href;
        return (earlier(last, isItem) && !link.closest(MENUS)) || (inner && endsList(inner));
    };
    const followsList = button => {
        for (let node = button; node; node = node.parentElement) {
            const before = earlier(node, linkIn);
            const isInItem = before && node.localName === before.localName && linkIn(node);
            if (before) return !isInItem && endsList(before);
        }
        return false;
    };
    const labelOf = button => (button.innerText || button.value || "").trim();
    const isUsable = button => labelOf(button) && button.checkVisibility() && !button.form
        && !button.closest("form, a[href]:not([href='#'], [href^='javascript:']), :disabled, [aria-disabled=true]");
    const spent = new WeakSet();
    let clicked;
    window.__click = again => {
        if (clicked && !again) spent.add(clicked);
        const buttons = [...document.querySelectorAll(BUTTONS)].filter(isUsable), uses = new Map();
        for (const label of buttons.map(labelOf)) uses.set(label, (uses.get(label) ?? 0) + 1);
        // The last comes first: in a row of buttons, that is the one for the next page.
        clicked = buttons.findLast(it => !spent.has(it) && uses.get(labelOf(it)) <= MAX_NAMESAKES && followsList(it));
        history.back = history.go = window.close = () => {};  // they would leave the page without a request
        clicked?.click();
        return Boolean(clicked);
    };
})()"""

IS_BUSY = "__isBusy()"
SCROLL = "__scroll()"  # some way down; true if the end was reached
CLICK = "again => __click(again)"  # true if a button follows a list; without `again`, not the one clicked last
NEW_LINKS = "__newLinks()"  # as HTML, those that have come since it was last called

# The address and the HTML, with shadow trees in the place where a reader sees them. The copy is made in a document
# that runs no scripts, so that making it wakes no component.
SNAPSHOT = """maxLength => {
    const inert = document.implementation.createHTMLDocument();
    const copy = node => {
        const clone = inert.importNode(node, false), slotted = node.localName === "slot" ? node.assignedNodes?.() : [];
        if (node.localName === "noscript") {  // its links still count; its plea for JavaScript has been heard
            clone.innerHTML = node.textContent;
            return clone.querySelector("a") ? clone : "";
        }
        for (const child of slotted?.length ? slotted : (node.shadowRoot ?? node).childNodes) clone.append(copy(child));
        return clone;
    };
    __newLinks();
    return [location.href, ("<!doctype html>" + copy(document.documentElement).outerHTML).slice(0, maxLength)];
}"""
