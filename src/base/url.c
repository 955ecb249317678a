#include "base/url.h"

static bool starts_with_escape(struct text text)
{
	return text.length >= 3 && text.at[0] == '%' && is_hex_digit(text.at[1]) &&
	       is_hex_digit(text.at[2]);
}

void url_add_path(struct buffer *out, struct text url)
{
	if (!text_starts(url, "file://")) {
		buffer_add(out, url);
		return;
	}
	url = text_from(url, strlen("file://"));
	if (text_starts(url, "localhost/"))
		url = text_from(url, strlen("localhost"));
	while (url.length > 0) {
		bool escape = starts_with_escape(url);
		char byte = url.at[0];
		if (escape)
			byte = (char)strtol((char[]){url.at[1], url.at[2], '\0'}, NULL, 16);
		buffer_add_byte(out, byte);
		url = text_from(url, escape ? 3 : 1);
	}
}

bool url_is_of_web(struct text text)
{
	return text_starts_in_any_case(text, TEXT("http://")) ||
	       text_starts_in_any_case(text, TEXT("https://"));
}

static struct text up_to_path(struct text text)
{
	size_t end = 0;
	while (end < text.length && text.at[end] != '/' && text.at[end] != '?' &&
	       text.at[end] != '#')
		end++;
	return text_before(text, end);
}

/* People forget to escape the slashes in a password. So unless the URL plainly starts with a host,
 * all up to its last `@` is taken for a secret. */
static struct text from_host(struct text url)
{
	struct text rest = text_from(url, text_find(url, "://") + strlen("://"));
	struct text first = up_to_path(rest);
	size_t colon = text_find_last(first, ':');
	bool is_host =
		!text_contains(first, "@") && (colon == first.length || text_ends(first, "]") ||
					       text_all(text_from(first, colon + 1), is_digit));
	size_t at = text_find_last(rest, '@');
	return is_host || at == rest.length ? rest : text_from(rest, at + 1);
}

struct text url_host(struct text url)
{
	return up_to_path(from_host(url));
}

static bool names_a_secret(struct text key)
{
	static const char *const words[] = {"pass", "pwd",  "secret", "token",
					    "key",  "auth", "sig",    "credential"};
	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (text_contains_in_any_case(key, text_of(words[i])))
			return true;
	return false;
}

void url_add_without_secrets(struct buffer *out, struct text url)
{
	buffer_add(out, text_before(url, text_find(url, "://") + strlen("://")));
	struct text rest = from_host(url);
	buffer_add(out, text_take_until(&rest, '?'));
	for (char separator = '?'; rest.length > 0; separator = '&') {
		struct text parameter = text_take_until(&rest, '&');
		struct text key = text_before(parameter, text_find(parameter, "="));
		buffer_add_byte(out, separator);
		buffer_add(out, names_a_secret(key) ? key : parameter);
		buffer_add(out, names_a_secret(key) ? TEXT("=*") : TEXT(""));
	}
}
