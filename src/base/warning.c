#include "base/warning.h"

void warning_add_advice(struct warning *warning, const char *advice)
{
	char *cause = warning->text;
	warning->text = string_printf("%s; %s", cause, advice);
	warning->advice_length = strlen(warning->text) - strlen(cause);
	free(cause);
}

struct text warning_cause(const struct warning *warning)
{
	return (struct text){warning->text, strlen(warning->text) - warning->advice_length};
}

struct text warning_advice(const struct warning *warning)
{
	return text_from(text_of(warning->text), warning_cause(warning).length);
}

char *warning_describe(const struct warning *warning)
{
	return string_printf("%s%s%s%s", warning->input ? warning->input : "",
			     warning->input ? ": " : "",
			     warning->remembered ? "saved with a warning: " : "", warning->text);
}

void warning_list_vprintf(warning_list *list, enum warning_kind kind, const char *format,
			  va_list arguments)
{
	struct buffer text = {0};
	buffer_vprintf(&text, format, arguments);
	array_push(list, (struct warning){kind, buffer_release(&text)});
}

void warning_list_printf(warning_list *list, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	warning_list_vprintf(list, WARNING_TRANSIENT, format, arguments);
	va_end(arguments);
}

void warning_list_add(warning_list *list, struct warning warning)
{
	warning.text = xstrdup(warning.text);
	warning.input = warning.input ? xstrdup(warning.input) : NULL;
	array_push(list, warning);
}

void warning_list_append(warning_list *list, const warning_list *more)
{
	for (size_t i = 0; i < more->count; i++)
		warning_list_add(list, more->at[i]);
}

const struct warning *warning_list_find(const warning_list *list, enum warning_kind kind)
{
	for (size_t i = 0; i < list->count; i++)
		if (list->at[i].kind == kind)
			return &list->at[i];
	return NULL;
}

void warning_list_free(warning_list *list)
{
	for (size_t i = 0; i < list->count; i++) {
		free(list->at[i].text);
		free(list->at[i].input);
	}
	array_free(list);
}
