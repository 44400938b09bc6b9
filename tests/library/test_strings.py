from tests.library.printing import check, check_error


def test_positions_count_characters_from_one():
    check({
        'string_length("né🙂")': "3",
        '[string_char_at("abc", 0), string_char_at("abc", 2.9), string_char_at("abc", 4)]': '[ "a","b","" ]',
        '[string_ord_at("a🙂", 2), string_ord_at("a", 2), ord(""), chr(233)]': '[ 128578,-1,0,"é" ]',
        '[string_copy("abcdef", 2, 3), string_copy("abc", -4, 2), string_copy("abc", 2, -1)]': '[ "bcd","ab","" ]',
        '[string_insert("-", "ab", 2), string_insert("-", "ab", -1)]': '[ "a-b","-ab" ]',
        'string_insert("-", 12, 9)': "12-",
    })  # fmt: skip


def test_delete_takes_negative_numbers_since_2_3():
    deletions = '[string_delete("abcde", 2, 2), string_delete("abcde", -1, 1), string_delete("abcde", 4, -3)]'
    check({deletions: '[ "ade","abcd","ae" ]', 'string_delete("abc", 9, 1)': "abc"})
    check({deletions: '[ "ade","abcde","abcde" ]'}, dialect="2.2")


def test_searching():
    check({
        '[string_pos("b", "abab"), string_pos("x", "abab"), string_last_pos("b", "abab")]': "[ 2,0,4 ]",
        '[string_pos_ext("b", "abab", 2), string_pos_ext("b", "abab", 3)]': "[ 2,4 ]",
        '[string_last_pos_ext("ab", "abab", 3), string_last_pos_ext("ab", "abab", 2)]': "[ 3,1 ]",
        '[string_count("aa", "aaa"), string_count("", "a")]': "[ 2,0 ]",
        '[string_starts_with("abc", "ab"), string_ends_with("abc", "ab")]': "[ 1,0 ]",
    })  # fmt: skip


def test_editing():
    check({
        '[string_replace("a.a", "a", "$&"), string_replace_all("a.a", "a", "")]': '[ "$&.a","." ]',
        '[string_replace_all("ab", "", "x"), string_repeat("ab", 2), string_repeat("ab", -1)]': '[ "ab","abab","" ]',
        '[string_letters("é1a_"), string_digits("-1.5²"), string_lettersdigits("é1a_")]': '[ "a","15","1a" ]',
        r'string_hash_to_newline("a#b\\#c")': "a\r\nb#c",
    })  # fmt: skip
    check_error('string_repeat("ab", infinity);', "past the limit")


def test_windows_changes_the_case_of_english_letters_only():
    check({'string_upper("né") + string_lower("NÉ")': "NÉné"})
    check({'string_upper("né") + string_lower("NÉ")': "NénÉ"}, target="windows")


def test_trimming_and_splitting():
    check({
        r'[string_trim("\t a b\n"), string_trim_start(" a "), string_trim_end(" a ")]': '[ "a b","a "," a" ]',
        'string_trim("--=+a-b=+-", ["-", "=+", ""])': "a-b",
        '[string_split("a||b", "|"), string_split("a||b", "|", true)]': '[ [ "a","","b" ],[ "a","b" ] ]',
        '[string_split("a.b.c", ".", false, 1), string_split("a.b", ".", false, 0)]': '[ [ "a","b.c" ],[ "a.b" ] ]',
        'string_split_ext("a,b;c", [";", ","])': '[ "a","b","c" ]',
    })  # fmt: skip
    check_error('string_trim("a", [1]);', "only strings")


def test_formats():
    check({
        'string("{1} {0} {2} {x}", "{1}", 0.5)': "0.50 {1} {2} {x}",
        'string("{0}")': "{0}",
        'string_ext("{0}!", [[1]])': "[ 1 ]!",
        "[string_format(420.578, 5, 1), string_format(2.5, 0, 0)]": '[ "  420.6","3" ]',
        "string_format(-1, 3, 2)": " -1.00",
        'string_join(", ", 1, "a") + string_concat(2, "b")': "1, a2b",
        'string_join_ext("-", [1, 2, 3], -1, -2) + string_concat_ext([4, 5, 6], 1)': "3-256",
    })  # fmt: skip
    check({'string("{{0}} {0}", 3000000000)': "{0} 3000000000"}, target="windows")
    check_error("string(1, 2);", "a format string")


def test_bytes_are_utf_8_and_may_pass_through_invalid_states():
    check({
        '[string_byte_length("aé🙂"), string_byte_at("aé", 2), string_byte_at("ab", 9)]': "[ 7,195,98 ]",
        'string_set_byte_at(string_set_byte_at("ab", 1, 195), 2, 169)': "é",
        "string_byte_length(ansi_char(200))": "1",
        "ansi_char(200)": "\ufffd",
    }, target="windows")  # fmt: skip
    check_error('string_set_byte_at("ab", 3, 0);', "a position within")


def test_foreach_can_go_backwards():
    check(
        {"global.seen": "c3b2"},
        'global.seen = ""; string_foreach("abc", function(c, at) { global.seen += c + string(at); }, -1, -2);',
    )
