// What is covered, cut or off screen on the page as it stands, or in its open dialog.
// Whatever a person can scroll to is judged after scrolling to it.
async () => {
  const CONTROLS = "a[href], button, input, select, summary";
  const MESSAGES = ".ask, .toast, .moment, #prompt, #chat-lines";
  const WHOLE = `${CONTROLS}, ${MESSAGES}, .plate, .role, .played, img`;
  const DECORATION = "#confetti, #flights, .hero-cards, .portrait, #pins, #trick-keys :disabled";
  const IGNORED = `${DECORATION}, .visually-hidden, .sprites, option, use`;
  const SLACK = 1.5;
  const FEWEST_CHAT_LINES = 4;

  // The chat finds its place in the frame after a change of size.
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  const ending = (each) => each.effect.getComputedTiming().endTime < Infinity;
  for (const animation of document.getAnimations().filter(ending)) animation.finish();

  const root = document.querySelector("dialog:modal") ?? document.body;
  const remembering = (work, known = new Map()) => {
    return (element) => known.get(element) ?? known.set(element, work(element)).get(element);
  };
  const styleOf = remembering((element) => getComputedStyle(element));
  const box = (left, top, right, bottom) => ({ left, top, right, bottom });
  const shared = (a, b) =>
    box(
      Math.max(a.left, b.left),
      Math.max(a.top, b.top),
      Math.min(a.right, b.right),
      Math.min(a.bottom, b.bottom),
    );
  const hasArea = (a) => a.right - a.left > SLACK && a.bottom - a.top > SLACK;
  const fitsAcross = (a, b) => a.left > b.left - SLACK && a.right < b.right + SLACK;
  const fitsDown = (a, b) => a.top > b.top - SLACK && a.bottom < b.bottom + SLACK;
  const isScroller = (element) => /auto|scroll/.test(styleOf(element).overflowY);
  const isPainted = remembering(
    (element) =>
      element.matches("svg, img, circle") ||
      styleOf(element).backgroundImage !== "none" ||
      styleOf(element).backgroundColor !== "rgba(0, 0, 0, 0)",
  );

  function describe(element) {
    const own = element.localName + [...element.classList].map((name) => `.${name}`).join("");
    const text = (element.textContent.trim() || element.ariaLabel || "").replace(/\s+/g, " ");
    return `#${element.closest("[id]")?.id ?? ""} ${own} "${text.slice(0, 24)}"`;
  }

  /** The element, and those around it that can cut it off or scroll it. */
  const frames = remembering((element) => {
    if (element === document.body) return { found: [], scrollsWithPage: true };
    const { position, overflowX, display } = styleOf(element);
    const own = overflowX === "visible" || /^(inline|contents)$/.test(display) ? [] : [element];
    if (position === "fixed") return { found: own, scrollsWithPage: false };
    const holder = (position === "absolute" && element.offsetParent) || element.parentElement;
    const { found, scrollsWithPage } = frames(holder);
    return { found: [...own, ...found], scrollsWithPage };
  });

  /** Each line of a text, without the air above and below, and less what an ellipsis stands for. */
  function lines(node) {
    const range = new Range();
    range.selectNode(node);
    const element = node.parentElement;
    const half = parseFloat(styleOf(element).fontSize) * 0.35;
    const cutter = frames(element).found.find(
      (each) =>
        (styleOf(each).textOverflow === "ellipsis" || styleOf(each).webkitLineClamp !== "none") &&
        each.closest("bdi, [dir=auto], .toast.chat"),
    );
    return [...range.getClientRects()]
      .map(({ left, right, y, height }) => [left, y + height / 2, right])
      .map(([left, middle, right]) => box(left, middle - half, right, middle + half))
      .map((line) => (cutter ? shared(line, cutter.getBoundingClientRect()) : line))
      .filter(hasArea);
  }

  /** A card's rank and suit sign, which is all that shows of most cards in a hand. */
  const index = (card) =>
    [box(9, 10, 24, 32), box(10, 41, 23, 57)].map(({ left, top, right, bottom }) => {
      const onScreen = (x, y) => new DOMPoint(x, y).matrixTransform(card.getScreenCTM());
      const [from, to] = [onScreen(left, top), onScreen(right, bottom)];
      return box(from.x, from.y, to.x, to.y);
    });

  function shownIn(element) {
    if (element.matches(IGNORED)) return [];
    const isShown = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    if (!isShown && styleOf(element).display !== "contents") return [];
    return [...(isShown ? [element] : []), ...[...element.children].flatMap(shownIn)];
  }

  const shown = shownIn(root);
  const whole = (element) => ({ element, boxes: () => [element.getBoundingClientRect()] });
  const texts = shown.flatMap((element) =>
    [...element.childNodes]
      .filter((node) => node instanceof Text && node.data.trim())
      .map((node) => ({ element, boxes: () => lines(node), isText: true })),
  );
  const needed = [
    ...texts,
    ...shown
      .filter((each) => each.matches(WHOLE) && !each.matches(".held"))
      .filter((each) => styleOf(each).display !== "inline" || each.matches("img"))
      .map(whole),
    ...shown
      .filter((each) => each.matches("svg.card:not(.card-back)"))
      .map((element) => ({ element, boxes: () => index(element) })),
  ];
  const paint = [...texts, ...shown.filter(isPainted).map(whole)];

  let painted = null;
  const scrolled = new Map();
  const madeSolid = [];

  function scrollTo(element, boxOf) {
    const { found, scrollsWithPage } = frames(element);
    const scrollers = found.filter((each) => each !== element && isScroller(each));
    if (scrollsWithPage) scrollers.push(document.documentElement);
    for (const scroller of scrollers) {
      const isPage = scroller === document.documentElement;
      const frame = isPage ? box(0, 0, innerWidth, innerHeight) : scroller.getBoundingClientRect();
      const target = boxOf();
      if (!scrolled.has(scroller)) scrolled.set(scroller, [scroller.scrollLeft, scroller.scrollTop]);
      const top = (target.top + target.bottom - frame.top - frame.bottom) / 2;
      const left = isPage ? 0 : (target.left + target.right - frame.left - frame.right) / 2;
      scroller.scrollBy({ left, top, behavior: "instant" });
      painted = null;
    }
  }

  function cut(element, area) {
    for (const frame of frames(element).found) {
      const edges = frame.getBoundingClientRect();
      if (!fitsAcross(area, edges) || !fitsDown(area, edges)) return `is cut by ${describe(frame)}`;
    }
    const screen = box(0, 0, innerWidth, innerHeight);
    return fitsAcross(area, screen) && fitsDown(area, screen) ? null : "is off screen";
  }

  /** Text belongs inside the button, tag or panel that it is written on. */
  function spilt(element, area) {
    for (let each = element; each !== root; each = each.parentElement) {
      if (isScroller(each) || each instanceof SVGElement) return null;
      if (isPainted(each) || each.matches("td, th")) {
        const edges = each.getBoundingClientRect();
        return fitsAcross(area, edges) && fitsDown(area, edges) ? null : "spills out of its box";
      }
      if (styleOf(each).position === "absolute") return null;
    }
    return null;
  }

  function covered(element, area) {
    painted ??= paint.flatMap(({ element, boxes }) =>
      boxes().map(({ left, top, right, bottom }) => [element, box(left, top, right, bottom)]),
    );
    for (const [other, edges] of painted) {
      if (edges.top > area.bottom || edges.bottom < area.top) continue;
      const both = shared(area, edges);
      if (!hasArea(both) || other.contains(element) || element.contains(other)) continue;
      const [x, y] = [(both.left + both.right) / 2, (both.top + both.bottom) / 2];
      // A banner that lets taps through still hides what is under it.
      for (const each of [element, other]) {
        if (styleOf(each).pointerEvents !== "none") continue;
        each.style.pointerEvents = "auto";
        madeSolid.push(each);
      }
      const stack = document.elementsFromPoint(x, y);
      const [above, below] = [stack.indexOf(other), stack.indexOf(element)];
      const isItsFace = element.closest("label")?.contains(other) && element.matches("input");
      if (above >= 0 && above < below && !isItsFace) return `is covered by ${describe(other)}`;
    }
    return null;
  }

  function hiddenThings() {
    return needed.flatMap(({ element, boxes, isText }) => {
      const judge = (area) =>
        cut(element, area) ?? (isText ? spilt(element, area) : null) ?? covered(element, area);
      for (const [number, first] of boxes().entries()) {
        const area = () => boxes()[number];
        if (!judge(number ? area() : first)) continue;
        scrollTo(element, area);
        const fault = judge(area());
        if (fault) return `${describe(element)} ${fault}`;
      }
      return [];
    });
  }

  /** The letters of a name that show before its ellipsis. */
  function legible(name) {
    const parts = name.children.length ? [...name.children] : [name];
    return parts.map((part) => {
      const ellipsis = part.scrollWidth > part.clientWidth ? parseFloat(styleOf(part).fontSize) : 0;
      const [text, range] = [part.textContent, new Range()];
      let length = 0;
      for (; length < text.length; length++) {
        range.setEnd(part.firstChild, length + 1);
        range.setStart(part.firstChild, 0);
        if (range.getBoundingClientRect().width > part.clientWidth - ellipsis + SLACK) break;
      }
      return text.slice(0, length);
    });
  }

  function namesAlike() {
    const readings = new Map();
    return shown
      .filter((each) => each.matches(".name") && each.firstChild && each.clientWidth)
      .flatMap((name) => {
        const reading = legible(name).join("…");
        if (!reading) return `${describe(name)} has no letter left`;
        const other = readings.get(reading) ?? name;
        readings.set(reading, other);
        return other.textContent === name.textContent ? [] : `two names read "${reading}…"`;
      });
  }

  function chat() {
    const table = document.querySelector("#table[data-chat=true]");
    const log = shown.find((each) => each.id === "chat-lines");
    if (log) {
      const count = log.clientHeight / parseFloat(styleOf(log).lineHeight);
      return count < FEWEST_CHAT_LINES ? [`the chat is ${log.clientHeight} px high`] : [];
    }
    const canOpen = shown.some((each) => each.dataset.opens === "chat");
    return table && root === document.body && !canOpen ? ["there is no way to the chat"] : [];
  }

  const faults = [...hiddenThings(), ...namesAlike(), ...chat()];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const each of madeSolid) each.style.pointerEvents = "";
  for (const [scroller, [left, top]] of scrolled) {
    scroller.scrollTo({ left, top, behavior: "instant" });
  }
  return [...new Set(faults)];
}
