"""A workload for verdicts.sh, with the same changes as words.c."""
import difflib, fractions, json, os, pprint, re, statistics, textwrap


def checksum(words, times):
    total = 0
    for word in words * times:
        for byte in word.encode():
            total = (total * 31 + byte) & 0xFFFF


def count_digits(words, times):
    total = 0
    for word in words * times:
        for character in word:
            total += character > "4"


def audit(words):
    total = 0
    for word in words:
        for byte in word.encode():
            total ^= byte


def log_words(words):
    for word in words:
        pprint.pformat({"word": word, "key": [len(word), 1]})


logged = 520 if "SPREAD" in os.environ else 150
slow = "SLOW" in os.environ
for turn in range(30):
    words = sorted(f"{i * 7919 % 4000 / 7 + turn:.4f}" for i in range(4000))
    checksum(words, 3 if slow else 1)
    count_digits(words, 2 if slow else 1)
    if slow:
        audit(words)
    log_words(words[:logged])
    textwrap.wrap(" ".join(json.loads(json.dumps(words, indent=1))))
    statistics.mean(fractions.Fraction(word) for word in words[:800])
    difflib.get_close_matches("123.4567", words[:300])
    [word for word in words if re.search(r"1[0-9]*7\.[0-9]+5$", word)]
