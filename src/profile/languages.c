#include "profile/languages.h"

#include "base/array.h"

/* clang-format off */

/* Matches `<...>`, however deep. An expression that uses ANGLES must end with DEFINE_ANGLES. */
#define ANGLES "(?&angles)"
#define DEFINE_ANGLES "(?(DEFINE)(?<angles><(?:->|[^<>]|(?&angles))*+>))"

#define GO_STANDARD \
	"archive|bufio|bytes|cmp|compress|container|context|crypto|database|debug|embed|encoding" \
	"|errors|expvar|flag|fmt|go|hash|html|image|index|internal|io|iter|log|maps|math|mime|net" \
	"|os|path|reflect|regexp|runtime|slices|sort|strconv|strings|sync|syscall|testing|text" \
	"|time|unicode|unique|vendor|weak"

/* What Go's compiler and assembler make. */
#define GO_UNPACKAGED "^type[:.]\\.|^(?:(?:aeshash|cmp|count|indexbyte|memeq)body|gcWriteBarrier|gogo)$"

/* What V8 does between the functions of a program. */
#define V8_OWN "^\\((?:program|idle|garbage collector)\\)$|^(?:Builtins_|Builtin:|RegExp:)"

/* A release build has no files, and only their names tell these from the user's crates. */
#define RUST_LIBRARIES \
	"std|core|alloc|std_detect|__rustc|compiler_builtins|hashbrown|aho_corasick|anyhow|axum" \
	"|bytes|chrono|clap\\w*|crossbeam\\w*|futures\\w*|h2|hyper\\w*|indexmap|itertools|libc|memchr" \
	"|mio|once_cell|parking_lot\\w*|rand|rand_\\w+|rayon\\w*|regex\\w*|reqwest|rustls|serde\\w*" \
	"|smallvec|tokio\\w*|tower\\w*|tracing\\w*"

/* Skips the type in `<Type as Trait>::method`. */
#define RUST_AS "^<(?:->|[^<> ]| (?!as )|" ANGLES ")*+ as "

#define PYTHON_STANDARD \
	"_?(?:abc|argparse|ast|asyncio|base64|bisect|bz2|calendar|codecs|collections(?:_abc)?" \
	"|compression|concurrent|configparser|contextlib|copy|copyreg|cProfile|csv|ctypes|dataclasses" \
	"|datetime|decimal|difflib|email|encodings|enum|fnmatch|fractions|functools|genericpath" \
	"|gettext|glob|gzip|hashlib|heapq|hmac|html|http|importlib|inspect|ipaddress|json|linecache" \
	"|locale|logging|lzma|multiprocessing|os|pathlib|pickle|pkgutil|posixpath|pprint|queue|random" \
	"|re|runpy|selectors|shutil|site|socket|socketserver|sqlite3|sre_\\w+|ssl|statistics|string" \
	"|strptime|subprocess|tarfile|tempfile|textwrap|threading|timeit|tokenize|traceback|typing" \
	"|unittest|urllib|uuid|warnings|weakref|weakrefset|wsgiref|xml|zipfile)"

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): an expression may take several lines */
const struct language languages[LANGUAGES] = {
	/* Java and its kin: `java.util.HashMap.get`, `Ljava/util/HashMap;.get` */
	{"java kt scala groovy clj", "", "", EXECUTION_HOSTED, {
		[RULE_SPELLING] = "^(?:\\S+ )?L?(?:(?:[a-z_]\\w*/)+(?:[A-Z][\\w$]*[.:;]|[\\w$]+[:;]\\.)"
			"|(?:[a-z_]\\w*\\.){2,}[A-Z][^. ]*\\.(?!func\\d|gowrap|deferwrap))",
		[RULE_PACKAGE] = "^(?:[\\w.$\\[\\]]+ )?L?\\K[a-z_]\\w*(?:[./][a-z_]\\w*)*"
			"(?=[./][A-Z$]|/[\\w$]+[:;])",
		[RULE_LIBRARY] = "^(?:java|javax|jakarta|jdk|sun|kotlin|kotlinx|scala|groovy|clojure|akka"
			"|okhttp3|reactor|ch.qos|com.(?:fasterxml|google|mysql|sun|zaxxer)"
			"|io.(?:grpc|micrometer|netty|quarkus|reactivex|undertow|vertx)"
			"|org.(?:apache|codehaus|eclipse|glassfish|hibernate|jboss|junit|mozilla|openjdk"
			"|postgresql|slf4j|springframework|vertx))\\b",
		[RULE_PLACE] = "(?:^|/)(?:java|lib(?:jvm|jli|java|nio|net|zip|asyncProfiler)\\.so)$|/lib/jvm/",
	}},

	/* Go: `fmt.Sprintf`, `net/http.(*conn).serve.func1` */
	{"go s", "abi0 abiinternal", "func gowrap deferwrap", EXECUTION_ALONE, {
		[RULE_SPELLING] = "^(?:[\\w.~-]+/)*[\\w%-]+\\.[\\w(]|" GO_UNPACKAGED,
		[RULE_PACKAGE] = "^(?:[\\w.~-]+/)*[\\w%-]+(?=\\.[\\w(])",
		[RULE_LIBRARY] = "^(?:" GO_STANDARD ")(?:/|$)"
			"|^(?:golang\\.org/x|google\\.golang\\.org|gopkg\\.in|go\\.uber\\.org)/",
		[RULE_FUNCTION] = GO_UNPACKAGED,
		[RULE_PLACE] = "/pkg/mod/|@v\\d[^/]*/.*\\.(?:go|s)$|(?:^|/)vendor/.*\\.(?:go|s)$"
			"|(?:^|/src/)(?:runtime|internal/bytealg)/\\w+\\.s$",
	}},

	/* Rust: `core::slice::sort`, `<shop::Item as core::fmt::Display>::fmt` */
	{"rs", "llvm", "", EXECUTION_NATIVE, {
		[RULE_SPELLING] = "^<.*>::|^[a-z_]\\w*::",
		/* Only the crate of the type or that of the trait can implement one for the other. A
		 * library knows nothing of the user's crate, so that is looked for first. */
		[RULE_PACKAGE] = "(?:^<?\\K(?!(?:" RUST_LIBRARIES ")::)|" RUST_AS "\\K(?!(?:" RUST_LIBRARIES ")::)"
			"|^<?\\K|" RUST_AS "\\K)\\w+(?=::)" DEFINE_ANGLES,
		[RULE_LIBRARY] = "^(?:" RUST_LIBRARIES ")$",
		/* A method of a slice, a pointer or a number has no crate in its name. */
		[RULE_FUNCTION] = "^<(?:\\w+>|(?!.* as )[\\[*&(])|^__r(?:ust|dl)_",
		[RULE_PLACE] = "^/rustc/|^/rust/deps/|/rustlib/|/\\.?cargo/(?:registry|git)/|/libstd-\\w+\\.so$",
	}},

	/* C and C++, and the system under every language */
	{"c h cc cpp cxx hh hpp tcc S", "isra part constprop cold lto_priv so ko exe", "", EXECUTION_NATIVE, {
		[RULE_SPELLING] = "",
		/* A single capitalised scope is taken for a class. A return type may come first. */
		[RULE_PACKAGE] = "^(?:(?:[^ <(]|" ANGLES ")++ )*\\K(?:[a-z_]\\w*(?=::)|\\w+(?=::\\w+"
			ANGLES "?::))" DEFINE_ANGLES,
		[RULE_LIBRARY] = "^(?:std|__gnu_cxx|__cxxabiv1|absl|boost|Eigen|fmt|folly|google)$",
		[RULE_FUNCTION] = "^_(?:start|init|fini)$|@plt$",
		[RULE_RESERVED] = "^__(?!\\w*__$)|^_(?:int|dl|IO|Unwind|M|S)_",
		[RULE_LIKELY] = "^operator (?:new|delete)"
			"|^(?:(?:m|c|re)alloc|c?free|malloc_\\w+|tcache_\\w+|unlink_chunk|sysmalloc|checked_request2size"
			"|heap_for_ptr|arena_for_chunk"
			"|mem(?:chr|cmp|cpy|move|set)|str(?:n?(?:cmp|cpy|len)|r?chr|dup|str|to[dl])"
			"|v?(?:f|s|sn)?printf|f(?:read|write|flush|puts|gets)|qsort(?:_r)?|msort_with_tmp"
			"|start_thread|clone3?|pthread_\\w+|futex_\\w+|lll_\\w+|syscall|clock_\\w+|u?sleep|nanosleep"
			"|epoll_p?wait|p?poll|m(?:un)?map|p?readv?|p?writev?)$",
		[RULE_PLACE] = "^(?:/usr)?/lib(?:32|64)?/.*\\.(?:so|ko)\\b|^/usr/include/|/include/c\\+\\+/"
			"|^/usr/lib/(?:gcc|llvm|system)|^/nix/store/.*\\.so\\b"
			"|(?:^|/)(?:ld|lib(?:c|m|dl|rt|pthread|gcc_s|gomp|(?:std)?c\\+\\+(?:abi)?))(?:-[\\w.-]+)?\\.so\\b"
			"|^\\[?(?:kernel|vdso|vsyscall)\\b(?!.*\\.[ch]$)|(?:^|/)vmlinux|^(?:unix|genunix|mach_kernel)$",
	}},

	/* Python: `Cart.total.<locals>.<genexpr> (shop/cart.py:3)` */
	{"py pyx", "", "", EXECUTION_HOSTED, {
		/* A path does not tell where its package starts, unless that is installed. */
		[RULE_FILE_PACKAGE] = "^.*/(?:(?:site|dist)-packages|lib(?:64)?/python[\\d.]+t?)/\\K\\w+"
			"|^(?:<frozen )?\\K\\w+|[^/]+(?=/[^/]+$)",
		/* py-spy leaves out the folder of the standard library. */
		[RULE_PLACE] = "/lib(?:64)?/python\\d|/(?:site|dist)-packages/|^<frozen |^<built-in "
			"|^" PYTHON_STANDARD "(?:/[\\w/]+)?\\.py$|(?:^|/)(?:lib)?python[\\d.]*[td]?(?:\\.so[\\d.]*)?$",
	}},

	/* JavaScript: `JS:*render /srv/app.js:3:16`, `render (app.js:3)` */
	{"js mjs cjs jsx ts tsx", "", "", EXECUTION_HOSTED, {
		[RULE_SPELLING] = V8_OWN,
		[RULE_FILE_PACKAGE] = "^.*node_modules/\\K(?:@[^/]+/)?[^/]+|^node(?=:)",
		[RULE_FUNCTION] = V8_OWN,
		[RULE_PLACE] = "^node:|^internal/.*\\.js$|(?:^|/)node_modules/"
			"|(?:^|/)(?:node|nodejs|deno|bun|libnode\\.so[\\d.]*)$",
	}},

	/* Ruby: `block in total - /srv/cart.rb:3` */
	{"rb", "", "", EXECUTION_HOSTED, {
		[RULE_SPELLING] = "\\[c function\\]",
		[RULE_FILE_PACKAGE] = "^.*/gems/\\K[^/]+",
		[RULE_FUNCTION] = "\\[c function\\]",
		[RULE_PLACE] = "/gems/|/lib/ruby/|^<internal:|(?:^|/)(?:lib)?ruby[\\d.-]*(?:\\.so[\\d.]*)?$",
	}},

	/* PHP: `Shop\Cart::total` */
	{"php", "", "", EXECUTION_HOSTED, {
		[RULE_PACKAGE] = "^\\w+(?=\\\\)",
		[RULE_PLACE] = "/vendor/.*\\.php$|(?:^|/)php(?:-fpm)?[\\d.]*$",
	}},
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

const char languages_dead_ends[] =
	"entry_SYSCALL_64_after_hwframe entry_SYSCALL_64 entry_SYSCALL_64_fastpath system_call_fastpath "
	"ret_from_fork_asm ret_from_fork secondary_startup_64_no_verify common_startup_64 "
	"asm_exc_page_fault page_fault asm_common_interrupt apic_timer_interrupt ret_from_intr "
	"asm_sysvec_apic_timer_interrupt asm_sysvec_call_function asm_sysvec_call_function_single "
	"asm_sysvec_reschedule_ipi el0t_64_sync el0t_64_irq "
	"malloc free __GI___libc_malloc __GI___libc_free _int_malloc _int_free _dl_start";

/* clang-format on */

static bool is_among(struct text word, const char *list)
{
	for (struct text rest = text_of(list); rest.length > 0;)
		if (text_equal(text_take_until(&rest, ' '), word))
			return true;
	return false;
}

static const struct language *language_of_extension(struct text extension)
{
	for (size_t i = 0; i < LANGUAGES; i++)
		if (is_among(extension, languages[i].extensions))
			return &languages[i];
	return NULL;
}

const struct language *language_of_file(struct text path)
{
	size_t dot = text_find_last(path, '.');
	return dot < path.length ? language_of_extension(text_from(path, dot + 1)) : NULL;
}

static bool is_from_compiler(struct text word)
{
	for (size_t i = 0; i < LANGUAGES; i++)
		if (is_among(word, languages[i].suffixes))
			return true;
	return word.length == 0 || is_digit(word.at[0]);
}

/* Other extensions, such as `.go` and `.c`, are also the names of functions. */
bool languages_is_suffix(struct text word)
{
	const struct language *language = language_of_extension(word);
	return is_from_compiler(word) || (language && language->execution == EXECUTION_HOSTED);
}

struct text languages_without_suffixes(struct text function)
{
	for (size_t dot; (dot = text_find_last(function, '.')) < function.length &&
			 is_from_compiler(text_from(function, dot + 1));)
		function.length = dot;
	return function;
}

bool languages_is_nameless(struct text part)
{
	size_t letters = 0;
	while (letters < part.length && part.at[letters] >= 'a' && part.at[letters] <= 'z')
		letters++;
	bool numbered = letters < part.length && is_digit(part.at[letters]);
	for (size_t i = 0; numbered && i < LANGUAGES; i++)
		if (is_among(text_before(part, letters), languages[i].closures))
			return true;
	return text_starts(part, "{") || text_starts(part, "<");
}
