// A workload for verdicts.sh, with the same changes as words.c.
const slow = 'SLOW' in process.env;
const logged = 'SPREAD' in process.env ? 2100 : 500;
const util = require('util');
let sink = 0;

function checksum(words, times) {
	for (let turn = 0; turn < 6 * times; turn++)
		for (const word of words)
			for (let i = 0; i < word.length; i++) sink = (sink * 31 + word.charCodeAt(i)) | 0;
}

function count_digits(words, times) {
	for (let turn = 0; turn < 6 * times; turn++)
		for (const word of words)
			for (let i = 0; i < word.length; i++) sink += word.charCodeAt(i) > 52;
}

function audit(words) {
	for (let turn = 0; turn < 3; turn++)
		for (const word of words)
			for (let i = 0; i < word.length; i++) sink ^= word.charCodeAt(i);
}

function log_words(words) {
	for (const word of words) sink += util.inspect({word, key: [sink, 1]}).length;
}

const make = round => Array.from({length: 20000}, (_, i) => (i * 7919 % 20000 / 7 + round).toFixed(4));
const sort = words => words.sort((a, b) => (a > b) - (a < b));
const index = words => new Map(words.map((word, i) => [word, {i}]));
const copy = words => JSON.parse(JSON.stringify(words));
const match = words => words.filter(word => /1[0-9]*7\.[0-9]+5$/.test(word));

for (let round = 0; round < 25; round++) {
	const words = sort(make(round));
	checksum(words, slow ? 3 : 1);
	count_digits(words, slow ? 2 : 1);
	if (slow) audit(words);
	log_words(words.slice(0, logged));
	sink += index(copy(words)).size + match(words).length;
}
