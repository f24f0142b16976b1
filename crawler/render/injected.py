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

    let changed = true;
    new MutationObserver(() => { changed = true; }).observe(document, {
        subtree: true, childList: true, characterData: true, attributeFilter: ["href", "content"],
    });
    const isBlank = () => !document.body?.innerText.trim() && !document.querySelector("img,frame,iframe");
    window.__isBusy = () => {
        const busy = changed || timers.size > 0 || document.readyState !== "complete" || isBlank();
        changed = false;
        return busy;
    };
})()"""

IS_BUSY = "__isBusy()"

# The address and the HTML, with shadow trees in the place where a reader sees them. The copy is made in a document
# that runs no scripts, so that making it wakes no component.
SNAPSHOT = """maxLength => {
    const inert = document.implementation.createHTMLDocument();
    const copy = node => {
        const twin = inert.importNode(node, false), slotted = node.localName === "slot" ? node.assignedNodes?.() : [];
        if (node.localName === "noscript") {  // its links still count; its plea for JavaScript has been heard
            twin.innerHTML = node.textContent;
            return twin.querySelector("a") ? twin : "";
        }
        for (const child of slotted?.length ? slotted : (node.shadowRoot ?? node).childNodes) twin.append(copy(child));
        return twin;
    };
    return [location.href, ("<!doctype html>" + copy(document.documentElement).outerHTML).slice(0, maxLength)];
}"""
