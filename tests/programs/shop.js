// The program of samples/node.pb.gz: `node --perf-basic-prof`, recorded by `serac -F 199`.
"use strict";
const crypto = require("crypto");

function checksum(text) {
	let sum = 7;
	for (let i = 0; i < text.length; i++) sum = (sum * 31 + text.charCodeAt(i)) % 1000003;
	return sum;
}

function render(items) {
	return JSON.stringify(items);
}

function sign(text) {
	return crypto.createHash("sha256").update(text).digest("hex");
}

function handle() {
	const page = render(Array.from({ length: 2000 }, (_, price) => ({ name: `item${price}`, price })));
	return sign(page) + checksum(page) + checksum(page + page);
}

for (let i = 0; i < 400; i++) handle();
