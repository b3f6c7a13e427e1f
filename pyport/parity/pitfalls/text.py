"""Text."""

from pyport.parity.pitfalls.entry import Example, Input, Pitfall
from pyport.parity.pitfalls.rewrites import Rewrite

DIGITS = 'str[1..5] of "0-9."'
WORDS = 'str[1..8] of "ab "'

PITFALLS = (
    Pitfall(
        "num2str",
        "Numbers as text",
        "num2str keeps about four decimals and drops a trailing .0, while str prints every digit.",
        "Format with the g type, and five significant digits plus one for each power of ten.",
        Example(
            {"x": Input("float in -1000..1000", 3.14159265)},
            octave="num2str(x)",
            wrong="str(x)",
            right="num2str(x)",
        ),
        (
            Rewrite(("str(X)", "repr(X)", "format(X, ...)"), "num2str(X)"),
            Rewrite('f"{X}"', 'f"{num2str(X)}"'),
            Rewrite("S.format(X)", "S.format(num2str(X))"),
        ),
        about="num2str",
    ),
    Pitfall(
        "str2double",
        "Text that is not a number",
        "str2double gives NaN for text that is not a number, while float raises.",
        "Catch the ValueError.",
        Example(
            {"s": Input(DIGITS, "1.2.3")},
            octave="str2double(s)",
            wrong="float(s)",
            right="str2double(s)",
        ),
        (Rewrite("float(S)", "str2double(S)"),),
        about="str2double",
    ),
    Pitfall(
        "strsplit",
        "Repeated delimiters",
        "Octave's strsplit takes a run of delimiters as one, "
        "and str.split gives empty pieces between them.",
        "Split with a regular expression that matches the whole run.",
        Example(
            {"s": Input(WORDS, "a  b")},
            octave="numel(strsplit(s, ' '))",
            wrong='len(s.split(" "))',
            right='len(re.split(" +", s))',
        ),
        (
            Rewrite(('S.split(" ")', "S.split()"), 're.split(" +", S)'),
            Rewrite('S.split(",")', 're.split(",+", S)'),
            Rewrite("S.split(D)", 're.split("(?:" + re.escape(D) + ")+", S)'),
            Rewrite("S.split()", 'S.split(" ")', one_way=True),
        ),
        about="strsplit",
    ),
    Pitfall(
        "strfind-overlap",
        "Occurrences that overlap",
        "Octave's strfind and strrep also see occurrences that overlap, "
        "and Python's count and replace do not.",
        "Try every starting position.",
        Example(
            {"s": Input(WORDS, "aaa")},
            octave="numel(strfind(s, 'aa'))",
            wrong='s.count("aa")',
            right='len(strfind(s, "aa"))',
        ),
        (
            Rewrite(("S.count(P)", "len(re.findall(P, S))"), "len(strfind(S, P))"),
            Rewrite("S.replace(A, B)", "strrep(S, A, B)"),
            Rewrite("re.finditer(P, S)", 're.finditer("(?=" + P + ")", S)'),
        ),
        about="strfind strrep",
    ),
    Pitfall(
        "text-position",
        "Positions in text",
        "Octave counts characters from 1 and gives 0 for no match, "
        "while Python's find gives 0 and -1.",
        "Add 1.",
        Example(
            {"s": Input(WORDS, "ab")},
            octave="index(['-' s], 'b')",
            wrong='("-" + s).find("b")',
            right='("-" + s).find("b") + 1',
        ),
        (
            Rewrite(("S.find(P)", "S.index(P)"), "S.find(P) + 1"),
            Rewrite("S.rfind(P)", "S.rfind(P) + 1"),
            Rewrite("M.start()", "M.start() + 1"),
        ),
        about="index rindex strfind regexp",
    ),
    Pitfall(
        "regexprep-groups",
        "Groups in a replacement",
        "regexprep names a group $1 and takes the text first, "
        "while re.sub writes \\1 and takes it last.",
        "Write each $1 as \\1, in a raw string.",
        Example(
            {"s": Input(WORDS, "ab")},
            octave="regexprep(s, '(a)', '<$1>')",
            wrong='re.sub("(a)", "<$1>", s)',
            right='re.sub("(a)", "<$1>".replace("$", "\\\\"), s)',
        ),
        (
            Rewrite("re.sub(P, R, S)", 're.sub(P, R.replace("$", "\\\\"), S)'),
            Rewrite("re.sub(S, P, R)", "re.sub(P, R, S)"),
        ),
        about="regexprep",
    ),
    Pitfall(
        "regexp-anywhere",
        "Where a pattern may match",
        "Octave's regexp searches the whole text, while re.match looks only at its start.",
        "Use re.search.",
        Example(
            {"s": Input(WORDS, "ab")},
            octave="~isempty(regexp(s, 'b', 'once'))",
            wrong='bool(re.match("b", s))',
            right='bool(re.search("b", s))',
        ),
        (Rewrite("re.match", "re.search"),),
        about="regexp regexpi",
    ),
    Pitfall(
        "text-bytes",
        "Text is bytes in Octave",
        "Octave holds text as UTF-8 bytes, so a letter such as é counts twice.",
        "Encode the text before you count or convert it.",
        Example(
            {"s": Input("str", "café")}, octave="numel(s)", wrong="len(s)", right="len(s.encode())"
        ),
        (
            Rewrite("len(S)", "len(S.encode())"),
            Rewrite("[ord(C) for C in S]", "list(S.encode())"),
            Rewrite("map(ord, S)", "S.encode()"),
        ),
        about="numel length size columns double uint8 & <text>",
    ),
    Pitfall(
        "deblank",
        "Trimming blanks",
        "deblank trims only the end of a text, and strtrim both ends.",
        "Write them as rstrip and strip.",
        Example(
            {"s": Input(WORDS, " a ")},
            octave="['<' deblank(s) '>']",
            wrong='"<" + s.strip() + ">"',
            right='"<" + s.rstrip() + ">"',
        ),
        (
            Rewrite("S.strip()", "S.rstrip()"),
            Rewrite(("S.rstrip()", "S.lstrip()", 'S.strip(" ")'), "S.strip()"),
        ),
        about="deblank strtrim",
    ),
    Pitfall(
        "dec2hex",
        "Other bases",
        "dec2hex gives capitals and no prefix, while hex and bin start with 0x and 0b.",
        'Use format with "X" or "b".',
        Example(
            {"k": Input("int in 0..999", 255)},
            octave="dec2hex(k)",
            wrong="hex(k)",
            right='format(k, "X")',
        ),
        (
            Rewrite(("hex(K)", "hex(K)[2:]", 'format(K, "x")'), 'format(K, "X")'),
            Rewrite("bin(K)", 'format(K, "b")'),
        ),
        about="dec2hex dec2bin",
    ),
    Pitfall(
        "strtok",
        "The first token",
        "Octave's strtok skips delimiters at the start, "
        "while split and partition give an empty first piece.",
        "Strip them first.",
        Example(
            {"s": Input(WORDS, " ab b")},
            octave="strtok([s 'a'], ' ')",
            wrong='(s + "a").split(" ")[0]',
            right='(s + "a").lstrip(" ").split(" ")[0]',
        ),
        (
            Rewrite("S.split(D, ...)[0]", "S.lstrip(D).split(D, ...)[0]"),
            Rewrite("S.partition(D)", "S.lstrip(D).partition(D)"),
        ),
        about="strtok",
    ),
    Pitfall(
        "strcat-blanks",
        "strcat drops trailing blanks",
        "strcat drops the blanks at the end of each text, while + and Octave's [a b] keep them.",
        "Call rstrip on each part.",
        Example(
            {"s": Input(WORDS, "a ")},
            octave="strcat(s, 'b')",
            wrong='s + "b"',
            right='s.rstrip(" ") + "b"',
        ),
        (Rewrite("A + B", 'A.rstrip(" ") + B'), Rewrite("A + B", 'A + B.rstrip(" ")')),
        about="strcat",
    ),
)
