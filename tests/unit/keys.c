#include "keys/actions.h"
#include "term/keyboard.h"
#include "unit/support.h"

/* `|` in the input is a pause of 0.2 seconds, and the input ends with a long one. */
static void assert_events(const char *input, const char *expected)
{
	struct keyboard *keys = keyboard_new("xterm-256color");
	struct buffer seen = {0};
	struct keyboard_event event;
	double now = 1;
	for (struct text rest = text_of(input); rest.length > 0;) {
		keyboard_push(keys, text_take_until(&rest, '|'));
		for (int turn = 0; turn < 2; turn++) {
			now += turn * (rest.length > 0 ? 0.2 : 10);
			while (keyboard_next(keys, now, &event)) {
				if (event.kind == EVENT_KEY)
					buffer_printf(&seen, "%s%s ", event.alt ? "M-" : "",
						      event.name);
				else if (event.kind == EVENT_MOUSE)
					buffer_printf(&seen, "mouse%d@%d,%d ", (int)event.button,
						      event.x, event.y);
				else
					buffer_printf(&seen, "paste(%.*s) ", (int)event.text.length,
						      event.text.at);
			}
		}
	}
	assert_string_equal(buffer_string(&seen), expected);
	assert_true(keyboard_deadline(keys) == 0);
	buffer_free(&seen);
	keyboard_free(keys);
}

TEST(keys_get_their_names)
{
	assert_events("jé \r\n\t\x7f\b\x04", "j é Space Enter Enter Tab Backspace Backspace C-d ");
	assert_events("\033[A\033OB\033[5~\033[1~\033[4~\033[1;5C\033[Z\033OP",
		      "Up Down PageUp Home End C-Right S-Tab F1 ");
}

TEST(escape_is_told_from_a_sequence_by_time)
{
	assert_events("\033|j", "Escape j ");
	assert_events("\033j", "M-j ");
	assert_events("\033\033[A", "Escape Up ");
	assert_events("\033[|1;|5C", "C-Right ");
	assert_events("\xc3|\xa9", "é ");
	assert_events("\033[", "M-[ ");
}

TEST(the_mouse_reports_presses_of_two_buttons_and_the_wheel)
{
	assert_events("\033[<0;3;4M\033[<2;1;1M\033[<64;9;9M\033[<65;200;50M\033[<1;1;1M",
		      "mouse0@2,3 mouse1@0,0 mouse2@8,8 mouse3@199,49 ");
}

TEST(only_the_left_button_drags_and_is_released)
{
	assert_events("\033[<0;3;4M\033[<32;5;4M\033[<32;300;6M\033[<0;300;6m",
		      "mouse0@2,3 mouse4@4,3 mouse4@299,5 mouse5@299,5 ");
	assert_events("\033[<34;5;4M\033[<2;5;4m\033[<33;5;4M\033[<1;5;4m\033[<35;5;4M", "");
}

TEST(the_shifted_keys_of_rxvt_end_at_their_dollar)
{
	assert_events("\033[7$j\033[8$k\033[3$\033[A\033[23$q",
		      "S-Home j S-End k S-Delete Up F23 q ");
	assert_events("\033[5|$|j", "S-PageUp j ");
	assert_events("\033[?2004;1$yj\033[7^k\033[7@q", "j k q ");
}

TEST(a_paste_is_text_and_never_keys)
{
	assert_events("\033[200~q\n\033[Aé|x\033[201~j", "paste(qéx) j ");
	assert_events("\033[200~cut off", "paste(cut off) ");
}

TEST(sequences_that_crash_libtermkey_are_dropped)
{
	assert_events("\033[ "
		      "A\033[!H\033[1$R\033[1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1A\033[?A\033[;"
		      "5u\033[Mabc\x9b\xffj",
		      "j ");
}

TEST(an_interrupt_discards_what_was_typed_before_it)
{
	struct keyboard *keys = keyboard_new("xterm");
	struct keyboard_event event;
	keyboard_push(keys, TEXT("j\033[A"));
	assert_false(keyboard_take_interrupt(keys, true));
	keyboard_push(keys, TEXT("\033"));
	assert_false(keyboard_take_interrupt(keys, false));
	keyboard_push(keys, TEXT("\003k"));
	assert_true(keyboard_take_interrupt(keys, false));
	assert_true(keyboard_next(keys, 1, &event));
	assert_string_equal(event.name, "k");
	keyboard_free(keys);
}

TEST(every_default_key_is_a_real_one_with_one_action)
{
	struct keymap keymap = actions_default_keymap();
	char name[40];
	for (const struct action *action = actions; action->name; action++) {
		for (struct text rest = text_of(action->keys); rest.length > 0;) {
			char *key = text_copy(text_take_word(&rest));
			assert_true(keyboard_canonical_name(key, name));
			assert_string_equal(name, key);
			assert_ptr_equal(keymap_action(&keymap, key), action);
			free(key);
		}
	}
	assert_true(keyboard_canonical_name("Ctrl-Alt-x", name) ||
		    keyboard_canonical_name("Alt-Ctrl-x", name));
	assert_string_equal(name, "M-C-x");
	assert_false(keyboard_canonical_name("Wibble", name));
	assert_false(keyboard_canonical_name("C-", name));
	keymap_free(&keymap);
}
