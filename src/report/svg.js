// Makes a picture that serac wrote zoom and search. It reads everything from the document, and
// nothing from a profile is ever part of this script or parsed as markup.
"use strict";
(() => {
	const SVG = "http://www.w3.org/2000/svg", HTML = "http://www.w3.org/1999/xhtml";
	const PADDING = 3, BASELINE = 12, BAR_HEIGHT = 26;
	const NARROWEST_LABEL = 3, NARROWEST_OUTLINED = 4;
	const root = document.documentElement, area = document.getElementById("frames");
	const drawnWidth = area.width.baseVal.value, cell = Number(root.dataset.cell);
	const all = (selector) => [...document.querySelectorAll(selector)];
	const number = (element, name) => Number(element.getAttribute(name));

	function add(parent, namespace, name, style = "") {
		const element = parent.appendChild(document.createElementNS(namespace, name));
		element.style.cssText = style;
		return element;
	}

	// What follows a label on the screen: a frame's share of all, or its change unless that is noise.
	// The boxes of a chart on the clock have none.
	function figureOf(figures) {
		const [total] = figures.split("; self ");
		const change = total.includes("→") && /, ([+×±-][\d.,]+%?|new|gone)(?: ±[^,)]+)?\)?$/.exec(total);
		const share = !total.includes("→") && /, <?([\d.]+)%\)?$/.exec(total);
		if (root.dataset.chart === "time" || !(change || share)) return "";
		if (change) return ` ${change[1]}`;
		const percent = Number(share[1]);
		return percent < 0.5 ? " <1%" : ` ${Math.min(Math.round(percent), percent < 100 ? 99 : 100)}%`;
	}

	// Weights are exact where pixels are rounded, which shows after a deep zoom.
	function describe(rect) {
		const group = rect.parentNode, title = group.querySelector("title").textContent;
		const name = title.slice(0, title.lastIndexOf(" (")), text = group.querySelector("text");
		const start = number(rect, "fg:x");
		return {
			group, rect, text, name, title, start,
			end: start + number(rect, "fg:w"),
			label: text ? text.textContent : "",
			figure: figureOf(title.slice(name.length)),
		};
	}

	const frames = all("#frames rect").map(describe);
	const frameOf = new Map(frames.map((frame) => [frame.rect, frame]));
	const whole = { start: 0, end: number(area, "data-width") };
	const note = root.dataset.partial ? " or more" : "";
	let view = whole, width = drawnWidth, magnification = 1;

	// The controls stay in sight while a tall picture scrolls, and are absent if scripts are off.
	const height = root.viewBox.baseVal.height + BAR_HEIGHT;
	const fillsWindow = root.getAttribute("width") === "100%";
	const fixed = all("#paper, svg > g path, svg > g:not(.header) text")
		.filter((element) => !element.parentNode.querySelector(":scope > rect") && !element.closest("#bands"))
		.map((element) => ({ element, x: number(element, "x") }));
	const holder = add(root, SVG, "foreignObject");
	holder.setAttribute("height", BAR_HEIGHT);
	const bar = add(holder, HTML, "div",
		"display:flex;gap:1ch;align-items:center;height:100%;background:#fff;white-space:nowrap");
	const reset = add(bar, HTML, "button", "font:inherit;display:none");
	const status = add(bar, HTML, "span", "flex:1;overflow:hidden;text-overflow:ellipsis;padding:0 1ch");
	const found = add(bar, HTML, "span");
	const input = add(bar, HTML, "input", "font:inherit;width:28ch");
	reset.textContent = "zoom out";
	input.placeholder = "/ search";
	Object.entries({ reset, status, found, input }).forEach(([id, element]) => (element.id = id));
	const placeBar = () => holder.setAttribute("y", Math.max(scrollY, 0) / magnification - BAR_HEIGHT);

	// The label that serac chose may tell a frame from its neighbour, so it is tried before the shortest.
	function labelFor(frame, pixels) {
		const room = Math.floor((pixels - PADDING - 1) / cell);
		const short = frame.group.dataset.short || frame.name;
		const chosen = frame.label.includes("…") ? "" : frame.label.replace(/ (?:[<+±-]?[\d.,]+%|×[\d.,]+|new|gone)(?: ±\S+)?$/, "");
		const names = [frame.name, chosen, short].filter(Boolean);
		const fitting = [...names.map((name) => name + frame.figure), short]
			.find((label) => [...label].length <= room);
		return fitting ?? (room < NARROWEST_LABEL ? "" : [...short].slice(0, room - 1).join("") + "…");
	}

	function place(frame, scale) {
		const left = (Math.max(frame.start, view.start) - view.start) * scale;
		const pixels = (Math.min(frame.end, view.end) - view.start) * scale - left;
		frame.group.style.display = pixels > 1e-6 ? "" : "none";
		if (pixels <= 1e-6) return;
		frame.rect.setAttribute("x", left);
		frame.rect.setAttribute("width", pixels);
		frame.rect.setAttribute("stroke", pixels >= NARROWEST_OUTLINED ? "#fff" : "none");
		const label = view === whole && width === drawnWidth ? frame.label : labelFor(frame, pixels);
		if (!label && !frame.text) return;
		frame.text ||= add(frame.group, SVG, "text");
		frame.text.setAttribute("x", left + PADDING);
		frame.text.setAttribute("y", number(frame.rect, "y") + BASELINE);
		frame.text.textContent = label;
	}

	function zoom(to) {
		view = to.end - to.start < whole.end * (1 - 1e-9) ? to : whole;
		const scale = width / (view.end - view.start);
		frames.forEach((frame) => place(frame, scale));
		const stretch = (scale * whole.end) / drawnWidth;
		document.getElementById("bands")
			?.setAttribute("transform", `matrix(${stretch} 0 0 1 ${-view.start * scale} 0)`);
		all(".ruler").forEach((ruler) => (ruler.style.display = view === whole ? "" : "none"));
		reset.style.display = view === whole ? "none" : "";
		report();
	}

	// A wider window gives the frames more room for the same text. A narrower one shrinks it all.
	function fit() {
		const room = fillsWindow ? root.getBoundingClientRect().width : drawnWidth;
		width = Math.max(room, drawnWidth);
		magnification = room / width;
		root.style.height = `${height * magnification}px`;
		root.setAttribute("viewBox", `0 ${-BAR_HEIGHT} ${width} ${height}`);
		[area, holder].forEach((element) => element.setAttribute("width", width));
		for (const { element, x } of fixed) {
			if (element.localName === "text") element.setAttribute("x", (x * width) / drawnWidth);
			else element.setAttribute("transform", `scale(${width / drawnWidth} 1)`);
		}
		zoom(view);
		placeBar();
	}

	// As in the viewer, a pattern also matches as plain text, and ignores case if it has no capital.
	function matcher(typed) {
		const exact = /\p{Lu}/u.test(typed.replace(/\\./g, ""));
		const plain = (name) => (exact ? name : name.toLowerCase()).includes(typed);
		try {
			const pattern = new RegExp(typed, exact ? "" : "i");
			return (name) => plain(name) || pattern.test(name);
		} catch {
			return plain;
		}
	}

	// A match below another adds nothing to the width that they cover.
	function report() {
		const lit = frames.filter((frame) => frame.group.classList.contains("match") &&
			frame.end > view.start && frame.start < view.end);
		let covered = 0, reached = view.start;
		for (const frame of lit.sort((a, b) => a.start - b.start)) {
			const end = Math.min(frame.end, view.end);
			covered += Math.max(end - Math.max(frame.start, reached), 0);
			reached = Math.max(reached, end);
		}
		const share = ((100 * covered) / (view.end - view.start)).toFixed(1);
		const count = `${lit.length} match${lit.length === 1 ? "" : "es"}`;
		found.textContent = !input.value ? "" : lit.length ? `${count} · ${share}%${note}` : "no match";
	}

	function search() {
		const matches = matcher(input.value);
		all(".search").forEach((row) => row.remove());
		all("#bands .match").forEach((band) => band.classList.remove("match"));
		for (const frame of frames)
			frame.group.classList.toggle("match", input.value !== "" && matches(frame.name));
		report();
	}

	function explain(frame) {
		const remark = frame?.group.querySelector("desc");
		status.textContent = !frame ? "Click a frame to zoom in; Esc zooms out"
			: frame.title + (remark ? ` · ${remark.textContent}` : "");
	}

	// A frame with a link follows it, and zooms with Ctrl, as in flamegraph.pl's pictures.
	area.addEventListener("click", (event) => {
		const frame = frameOf.get(event.target);
		if (!frame || (frame.group.closest("a") && !event.ctrlKey && !event.metaKey)) return;
		event.preventDefault();
		zoom(frame);
	});
	root.addEventListener("mouseover", (event) => explain(frameOf.get(event.target)));
	reset.addEventListener("click", () => zoom(whole));
	input.addEventListener("input", search);
	addEventListener("scroll", placeBar);
	addEventListener("resize", fit);
	addEventListener("keydown", (event) => {
		if (event.key === "/" && event.target !== input) {
			event.preventDefault();
			input.focus({ preventScroll: true });
		} else if (event.key === "Escape" && input.value) {
			input.value = "";
			search();
		} else if (event.key === "Escape") {
			input.blur();
			zoom(whole);
		}
	});

	area.style.cursor = "pointer";
	input.value = root.dataset.search || "";
	explain(null);
	fit();
})();
