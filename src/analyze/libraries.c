#include "analyze/libraries.h"

#include "base/regex.h"
#include "profile/location.h"
#include "profile/thread_state.h"

/* clang-format off */
static const char library_names[] =
	/* Go's standard library: `fmt.Sprintf`, `net/http.(*conn).serve` */
	"^(?:archive|bufio|bytes|cmp|compress|container|context|crypto|database|encoding|errors|fmt"
	"|hash|html|image|internal|io|iter|log|maps|math|mime|net|os|path|reflect|regexp|runtime"
	"|slices|sort|strconv|strings|sync|syscall|testing|text|time|unicode|vendor)(?:/[^ ]*)?\\.[^ ]+$"
	/* Java: `java.util.HashMap.get`, `java/util/HashMap.get` */
	"|^(?:java|javax|jdk|sun|kotlin|scala)[./]"
	/* C++ and Rust: `std::sort`, `<core::iter::Map as Iterator>::next` */
	"|^<?(?:std|core|alloc)::"
	/* C reserves these for its implementation. Python's own methods end in two underscores. */
	"|^__(?!\\w*__\\b)|^_[A-Z]"
	/* cProfile: `<built-in method builtins.len>` */
	"|^<(?:built-in )?method ";

/* Of a module or a source file. */
static const char library_paths[] =
	"^(?:/usr)?/lib(?:64)?/(?:[\\w-]+-linux-\\w+/)?(?:lib|ld-)[^/]*$"
	"|^/usr/include/"
	"|^\\[(?:kernel|vdso)"
	"|/lib/python\\d"
	"|^<frozen "
	/* py-spy leaves out the folder of Python's standard library. */
	"|^(?:asyncio|collections|concurrent|email|http|importlib|json|logging|multiprocessing|re"
	"|sqlite3|unittest|urllib|xml)/[\\w/]+\\.py$"
	"|^(?:argparse|base64|configparser|contextlib|copy|csv|dataclasses|datetime|decimal|difflib"
	"|enum|fractions|functools|gzip|hashlib|heapq|inspect|pathlib|pickle|posixpath|pprint|random"
	"|selectors|shutil|socket|ssl|statistics|subprocess|textwrap|threading|typing|uuid)\\.py$"
	"|^node:|/node_modules/";
/* clang-format on */

struct libraries {
	const struct names *names;
	struct regex *by_name, *by_path;
	name_list modules; /* by function; NAME_ROOT where it is unknown */
};

struct libraries *libraries_new(const struct samples *samples)
{
	struct libraries libraries = {samples->names, regex_of(library_names),
				      regex_of(library_paths)};
	array_extend(&libraries.modules, samples->names->entries.count);
	for (size_t i = 0; i < samples->sites.entries.count; i++) {
		const struct site *site = &samples->sites.entries.at[i];
		if (site->module != NAME_ROOT)
			libraries.modules.at[site->function] = site->module;
	}
	return xmemdup(&libraries, 1, sizeof libraries);
}

void libraries_free(struct libraries *libraries)
{
	regex_free(libraries->by_name);
	regex_free(libraries->by_path);
	array_free(&libraries->modules);
	free(libraries);
}

bool libraries_have(const struct libraries *libraries, name_id function)
{
	const struct names *names = libraries->names;
	struct text module = names_text(names, libraries->modules.at[function]);
	return names_kind(names, function) == KIND_KERNEL ||
	       frame_is_waiting(names_text(names, function)) ||
	       regex_match(libraries->by_name, names_text(names, function)).matched ||
	       regex_match(libraries->by_path, module).matched ||
	       regex_match(libraries->by_path, location_of(names, function).file).matched;
}
