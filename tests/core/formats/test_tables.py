import io
import zipfile

import numpy as np
import openpyxl
import pytest
from scipy.io import savemat

from tests.samples import DATA
from wxb.core.formats.tables import Reading, Selection, extract, read_table
from wxb.core.formats.tables.table import GUESS
from wxb.core.refusal import Refusal
from wxb.core.tasks import CLASSIFICATION, REGRESSION

XY, LABELS = [[1.5, 2000], [-2.25, 3100.5], [3, 400], [4.5, 1250]], [1, -1, 1, -1]
ROWS = "1.5,2000,yes\n-2.25,3100.5,no\n3,400,yes\n4.5,1250,no\n"
CODED = "1.5,2000,1\n-2.25,3100.5,0\n3,400,1\n4.5,1250,0\n"
SPACED = ROWS.replace(",", " ").splitlines(keepends=True)


def after(*starts, rows=None):
    return "".join(
        start + row for start, row in zip(starts, rows or ROWS.splitlines(True), strict=True)
    )


SAME = {
    "clean": "a,b,c\n" + ROWS,
    "old mac line ends": ("a,b,c\n" + ROWS).replace("\n", "\r"),
    "spaces after commas": ("a,b,c\n" + ROWS).replace(",", ", "),
    "thousands": 'a,b,c\n1.5,"2,000",yes\n-2.25,"3,100.5",no\n3,400,yes\n4.5,"1,250",no\n',
    "german": "sep=;\na;b;c\n1,5;2.000;yes\n-2,25;3.100,5;no\n3;400;yes\n4,5;1.250;no\n",
    "french": "a;b;c\n1,5;2\u202f000;yes\n−2,25;3\u202f100,5;no\n3;400;yes\n4,5;1 250;no\n",
    "three decimals": "a;b;c\n1,500;2000;yes\n-2,250;3100,500;no\n3,000;400;yes\n4,500;1250;no\n",
    "quoted commas": 'a,b,c\n"1,5",2000,yes\n"-2,25","3100,5",no\n3,400,yes\n"4,5",1250,no\n',
    "percent and money": "a,b,c\n1.5%,$2000,yes\n-2.25%,$3100.5,no\n3%,$400,yes\n4.5%,$1250,no\n",
    "titles": "Lab 3, group B\nYear,2026\n\na,b,c\n" + ROWS,
    "title and no header": "My data\n1.5,2000,1\n-2.25,3100.5,0\n3,400,1.0\n4.5,1250,0\n",
    "r row names": '"a" "b" "c"\n' + after('"1" ', '"2" ', '"3" ', '"4" ', rows=SPACED),
    "r subset": '"a" "b" "c"\n' + after('"3" ', '"7" ', '"9" ', '"12" ', rows=SPACED),
    "numpy": "# a b c\n1.5e0 2e3 1\n-2.25 3.1005e3 -1\n3 400 +1\n4.5 1250 -1\n",
    "scikit-learn": "4,2,no,yes\n" + ROWS,
    "pandas' own headings": "0,1,label\n" + ROWS,
    "years for headings": "2019,2020,class\n" + ROWS,
    "id column": "id,a,b,c\n" + after("7,", "8,", "9,", "11,"),
    "bare index": after("0,", "1,", "2,", "3,"),
    "saved twice by pandas": ",Unnamed: 0,a,b,c\n" + after("0,0,", "1,1,", "2,2,", "3,3,"),
    "empty columns": ",a,,b,,c,\n" + after(*",,,,", rows=ROWS.replace(",", ",,").splitlines(True)),
    "a column of NA": "a,b,c,d\n" + ROWS.replace("\n", ",NA\n"),
    "a label called null": "a,b,c\n" + ROWS.replace("yes", "null").replace("no", "alt"),
    "full width": "甲，乙，类\n１.５，2000，是\n-2.25，3100.5，否\n3，400，是\n4.5，1250，否\n",
    "header on two lines": '"a\n(cm)",b,c\n' + ROWS,
    "a label column named after a class": "a,b,yes\n" + ROWS,
    "years far apart for headings": "2000,2020,class\n" + ROWS,
    "numbers for headings and labels": "0,1,label\n" + CODED,
    "a longer id": "User ID,a,b,c\n" + after("7,", "8,", "9,", "11,"),
    "a title of two cells and no header": "Spring\tresults\n" + CODED.replace(",", "\t"),
    "merged headings": "Size,,class\na,b,\n" + CODED,
    "a note beside the first point": CODED.replace("\n", ",,checked\n", 1),
    "figures beside the table": "a,b,c\n" + CODED.replace("\n", ",,mean,1.69\n", 1),
    "a remark with no heading": "a;b;c\n" + ROWS.replace(",", ";").replace("\n", ";late\n", 1),
    "a comment after a point": CODED.replace(",", " ").replace("\n", "  # my point\n", 1),
    "summaries": f"n,a,b,c\n{after('A,', 'B,', 'C,', 'D,')}Total,6.75,6750.5,no\nMax,4.5,9,no\n",
    "a student called Max": "name,a,b,c\n" + after("A,", "B,", "C,", "Max,"),
    "markdown": "|a|b|c|\n|--:|--:|:-:|\n" + after(*"||||").replace(",", "|"),
    "matlab": "data =\n\n" + CODED.replace(",", "   "),
    "a printed array": "[[" + CODED.strip().replace(",", " ").replace("\n", " ]\n [") + " ]]",
    "a tibble": "a b c\n<dbl> <dbl> <chr>\n" + after("1 ", "2 ", "3 ", "4 ", rows=SPACED),
    "ideographic spaces": ROWS.replace(",", "\u3000"),
    "comments anywhere": f"# it's \"open\na,b,c\n# 9,9,no\n{ROWS}#end\n",
    "a column headed #": "#,a,b,c\n" + after("1,", "2,", "3,", "4,"),
    "colours first": "colour,a,b,c\n" + after("#f00,", "#0f0,", "#00f,", "#ff0,"),
    "a date first": "day,a,b,c\n" + after(*(f"2026-03-0{day}," for day in "1234")),
    "in a code fence": f"```csv\na,b,c\n{ROWS}```\n",
    "y before x": "y,x,c\n2000,1.5,yes\n3100.5,-2.25,no\n400,3,yes\n1250,4.5,no\n",
    "a constant first": "one,a,b,c\n" + after(*["1,"] * 4),
    "empty cells past the limit": "a,b,c\n" + ROWS + ("," * 400 + "\n") * 6000,
    "strokes last": "a,b,c,batch\n"
    + "".join(f"{r},{i // 2}\n" for i, r in enumerate(ROWS.split())),
    "orange with a name": "n\ta\tb\tc\ns\tc\tc\td\nmeta\t\t\tclass\n"
    + after("A,", "B,", "C,", "D,").replace(",", "\t"),
    "arff with a string": "% 数据\n@RELATION r\n@attribute n string\n@attribute 'a 1' real\n"
    "@attribute b real\n@attribute c {yes,no}\n@data\n" + after("'A, a',", "B,", "C,", "D,"),
    "arff with weights, comments and a sparse row": "@relation 'my r' % mine\n@attribute a real\n"
    '@attribute\t"b 2"\tinteger [0, 9]\n@attribute c{no, yes}\n@data\n1.5 2000 yes, {3}\n'
    "{0 -2.25, 1 3100.5} {2}\n% 9,9,no\n3,\t400,'yes' % checked\n4.5,1250,no",
    "doubled tabs": "a\t\tb\tc\n" + ROWS.replace(",", "\t").replace("3\t400", "3\t\t400"),
    **{
        f"a column headed {name}": f"{name},a,b,c\n" + after("107,", "333,", "912,", "254,")
        for name in ("Customer Number", "IDNumber", "order_no", "SampleCode", "studentid", "订单号")
    },
    "keel": "@relation r\n@attribute a real[-3, 9]\n@attribute b real\n@attribute c {no, yes}\n"
    f"@inputs a, b\n@outputs c\n@data\n{ROWS}",
    "doubled tabs under a title": "Lab\t3\na\tb\tc\n" + ROWS.replace(",", "\t\t"),
    "libsvm with exponents": "1e0 1:1.5 2:2e3\n0 1:-2.25 2:3100.5\n1 1:3 2:400\n0 1:4.5 2:1250",
    "times last": CODED.replace(",", " ").replace("\n", " 10:31\n"),
    "libsvm": "# mine\n1 1:1.5 2:2e3\n0 1:-2.25 2:3100.5\n1 1:3 2:400\n0 1:4.5 2:1250",
    "a counter of floats": f"Patient,a,b,c\n{after('1.0,', '2.0,', '3.0,', '4.0,')}",
    "a note beneath a counter": f"Patient,a,b,c\n{after('1,', '2,', '3,', '4,')}Measured in May\n",
    "a note beneath": f"a,b,c\n{ROWS}\nMeasured in May\n",
}


def taken(content, reading=GUESS, **choices):
    return extract(
        read_table(content if isinstance(content, bytes) else content.encode(), reading),
        Selection(**choices),
    )


def refusal(content):
    with pytest.raises(Refusal) as caught:
        taken(content)
    return caught.value.key, caught.value.details


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("name", SAME)
def test_a_file_as_people_save_it_gives_the_same_points(name):
    points = taken(SAME[name]).points
    assert (points.xy.tolist(), points.labels.tolist()) == (XY, LABELS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_chinese_names_survive_each_encoding(encoding):
    names = taken(
        SAME["clean"]
        .replace("a,b,c", "长度,重量,类别")
        .replace("yes", "合格")
        .replace("no", "不合格")
        .encode(encoding)
    ).names
    assert (names.x, names.y, names.negative, names.positive) == ("长度", "重量", "不合格", "合格")


@pytest.mark.parametrize("label", ["Nuë Tävä-Daçräsü", "não", "réussi", "−1", "✓", "はい"])
@pytest.mark.parametrize("copies", [1, 50])
def test_utf8_is_never_taken_for_another_encoding(label, copies):
    names = taken("T (°C),d (µm),c\n" + copies * ROWS.replace("yes", label)).names
    assert (names.x, {names.negative, names.positive}) == ("T (°C)", {"no", label})


@pytest.mark.parametrize(
    ("encoding", "negative", "positive"), [("cp1251", "да", "нет"), ("gbk", "乙", "甲")]
)
def test_an_encoding_that_is_not_guessed_can_be_given(encoding, negative, positive):
    content = "x,y,label\n" + 50 * ROWS.replace("yes", positive).replace("no", negative)
    assert taken(content.encode(encoding), Reading(encoding=encoding)).names.positive == positive


@pytest.mark.parametrize("labels", [("负", "正"), ("否", "是"), ("女", "男"), ("坏瓜", "好瓜")])
@pytest.mark.parametrize("copies", [1, 50])
def test_a_few_chinese_labels_under_english_headings_are_read_as_gbk(labels, copies):
    rows = ROWS.replace("no", labels[0]).replace("yes", labels[1])
    result = taken(f"x,y,label\n{copies * rows}# 王玥".encode("gbk"))
    assert (result.names.negative, result.names.positive) == labels
    assert result.points.labels[:4].tolist() == LABELS


def test_many_numbers_in_the_labels_place_are_a_target():
    content = "a,b,label\n" + "".join(f"{n % 7}.5,{n % 5}.5,{n * n}\n" for n in range(30))
    assert (taken(content).task, taken(content).columns[-1]) == (REGRESSION, "label")
    with pytest.raises(Refusal, match="many_values"):
        taken(content, task=CLASSIFICATION)


def test_a_workbooks_rows_and_columns_keep_their_numbers():
    rows = [[], [], [None, "a", "b", "c"], *([None, n, n * n, n % 2] for n in (5, 2, 9, 4))]
    assert refusal(workbook([*rows, [None, 3, "#DIV/0!", 1]]))[1]["row"] == 8
    assert refusal(workbook([*rows, [None, 3, "=B8*2", 1]])) == (
        "formula",
        {"column": "b", "row": 8},
    )
    assert len(taken(workbook([[*row, "=1+1"] if row else row for row in rows])).points) == 4
    assert read_table(workbook([*rows, [None] * 700 + ["A note"]])).find("a") == 1


@pytest.mark.parametrize("name", ["Temp (°C)", "Duração", "Größe", "Höhe", "d (µm)"])
def test_windows_1252_keeps_its_signs_and_accents(name):
    assert taken(f"{name},b,c\n{ROWS}".encode("cp1252")).names.x == name


def test_a_measured_number_is_no_record_number():
    content = "Reynolds number,a,b,c\n" + after("1700,", "400,", "2900,", "1250,")
    assert taken(content).names.x == "Reynolds number"


def test_an_empty_cell_between_tabs_stays_empty():
    rows = "".join(f"{n}.5\t{n * n}.5\t1.{n}\t{'ab'[n % 2]}\n" for n in range(8))
    assert taken(f"p\tq\tr\tk\n{rows}9.9\t\t1.1\ta\tretest\n").skipped == [(10, "q")]


def test_aligned_columns_may_have_spaces_in_their_headings():
    assert taken("petal length   petal width   kind\n" + "".join(SPACED)).names.y == "petal width"


def test_a_workbooks_numbers_are_never_doubted_and_its_hidden_sheets_not_read():
    book = openpyxl.load_workbook(
        io.BytesIO(workbook([[7, 7, 0]], [[1.125, 2, "1,5", "a"], [3, 4, "2,5", "b"]]))
    )
    book.worksheets[1].sheet_state = "hidden"
    book.save(file := io.BytesIO())
    assert taken(file.getvalue()).points.xy.tolist() == [[1.125, 2], [3, 4]]


@pytest.mark.parametrize("units", ["cm,g,", "cm,g,-", "(cm),(g),(-)"])
def test_a_row_of_units_joins_the_names(units):
    names = taken(f"a,b,c\n{units}\n{ROWS}").names
    assert (names.x, names.y) == ("a (cm)", "b (g)")


def test_the_data_is_found_behind_a_cover_sheet():
    rows = [["a", "b", "c"], *([*xy, label > 0] for xy, label in zip(XY, LABELS, strict=True))]
    assert taken(workbook([["Read me"], ["1.", "2 features"]], rows)).points.xy.tolist() == XY


def test_left_out_rows_are_named_as_the_file_numbers_them():
    result = taken(
        "Title\n\na,b,c\n,1,yes\n1,2,yes\n\n2,NA,no\n3,4,no\n5,6,maybe\n", classes=("no", "yes")
    )
    assert (result.skipped, result.other_classes, len(result.points)) == (
        [(4, "a"), (7, "b")],
        1,
        2,
    )


def test_no_row_with_a_number_is_left_out_unreported():
    result = taken(f"Class,3\nname,a,b,c\n{after('A,', 'B,', 'C,', 'D,')}Total,1,2,no\n")
    assert (result.outside, len(result.points)) == ([1, 7], 4)
    assert taken("4.4.4,0\n" + CODED).skipped == [(1, "#3")]


def test_three_decimals_and_dollars_are_not_doubted():
    points = taken("a\tb\tc\n1.200\t$30,000\t0\n2.125\t$42,500\t1\n").points
    assert points.xy.tolist() == [[1.2, 30_000], [2.125, 42_500]]


def test_years_head_a_regression_only_if_they_are_unlike_the_data():
    assert taken("2000,2020\n1.5,2\n2,2.4\n5,6\n6,7\n", task=REGRESSION).names.x == "2000"
    prices = "2000,2020\n1500,1700\n2400,2600\n3100,3000\n900,950\n"
    assert len(taken(prices, task=REGRESSION).points) == 5


def test_regression_needs_only_two_columns():
    assert taken("year,price\n2020,1.5\n2021,2.5\n", task=REGRESSION).points.xy.tolist() == [
        [2020, 1.5],
        [2021, 2.5],
    ]


@pytest.mark.parametrize(
    ("content", "key", "row"),
    [
        ("a,b,c\n1,2,0\n3,4x,1\n5,6,1\n7,8,0\n", "not_a_number", 3),
        ("1,2x,no\n3,4,yes\n5,6,yes\n7,8,no\n", "not_a_number", 1),
        ("1x,2,no\n3,4,yes\n5,6,yes\n7,8,no\n", "not_a_number", 1),
        ("a\tb\tc\n1,234\t2\t0\n3\t4\t1\n", "ambiguous_number", 2),
        ("a;b;c\n1.200;2;0\n950;4;1\n", "ambiguous_number", 2),
        ("a,b,c\ninf,inf,no\n" + ROWS, "not_a_number", 2),
        ("a\tb\tc\n950\t2\t0\n1.234\t4\t1\n2.345\t5\t1\n", "ambiguous_number", 3),
        ("n,a,b,c\nA,absent,sick,F\n" + after("B,", "C,", "D,", "E,"), "which_header", 2),
        ('a,b,c,d\n1,2,0,"x\n3,4,1,"y\n5,6,1,z\n', "open_quote", 2),
        ("a;b;c\n1,5;2;0\n3.5;4;1\n2,5;4;1\n", "mixed_marks", 3),
        ("a,b,c\n1,2,0\n3,5,4,1\n5,6,1\n", "split_number", 3),
        ("age,height,sex\n25,1,62,f\n31,1,58,m\n", "split_number", 2),
        ("a;b;c\n1;2;0\n3;5;4;1\n5;6;1\n", "long_row", 3),
        ("a b c\n1 2 spam\n3 4 not spam\n5 6 spam\n", "split_words", 3),
        ("a\tb\tc\n950\t2\t0\n1.200\t4\t1\n", "ambiguous_number", 3),
        ("a\tb\tc\n1.250 €\t2\t0\n2.125 €\t4\t1\n", "ambiguous_number", 2),
        ('a,b,c\n1,2,0\n3,4,"1\n5,6,1\n7,8,0\n', "open_quote", 3),
        ("a,b,c\n1,2,0\n3,1e400,1\n", "huge_number", 3),
        ("1 1:2 2:1\n\n0 2:1 1:3\n1 1:1\n", "damaged", 3),
        ("@relation r\n@attribute a real\n\n@data\n1\n{4 1}\n", "damaged", 6),
    ],
)
def test_a_bad_cell_is_refused_by_its_row(content, key, row):
    found, details = refusal(content)
    assert (found, details["row"]) == (key, row)


def test_the_limits():
    rows = "1,2,0\n3,4,1\n" * 10_000
    assert len(taken("a,b,c\n" + rows).points) == 20_000
    assert refusal(rows + "5,6,1\n")[0] == "too_many_rows"
    assert refusal(b" " * (10 * 2**20 + 1))[0] == "file_size"


def test_a_small_workbook_that_unpacks_to_something_huge_is_refused():
    file = io.BytesIO(workbook([[1, 2, 0]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings2.xml", b" " * 50 * 2**20)
    assert refusal(file.getvalue())[0] == "unpacks"


@pytest.mark.parametrize(
    "content", [b"PK\x03\x04 cut off", b"\xd0\xcf\x11\xe0", bytes(range(256)) * 9, b"just words\n"]
)
def test_what_is_no_table_is_refused(content):
    assert refusal(content)[0] in (
        "bad_workbook",
        "old_workbook",
        "not_a_table",
        "few_numbers",
        "open_quote",
    )


@pytest.mark.parametrize(
    ("content", "said", "first"),
    [
        ("a\tb\tc\n950\t2\t0\n1.234\t4\t1\n", {"decimal": "comma"}, [950, 1234]),
        ("a\tb\tc\n950\t2\t0\n1.234\t4\t1\n", {"decimal": "."}, [950, 1.234]),
        ("a:b:c\n1:2:0\n3:4:1\n", {"separator": ":"}, [1, 3]),
        ("5,6,7\n1,2,0\n3,4,1\n", {"header": "1"}, [1, 3]),
        ("Lab,Group,Term\na,b,c\n1,2,0\n3,4,1\n", {"header": "2"}, [1, 3]),
        ("0,1\n.5,.1\n.6,.2\n.7,.3\n.8,.5\n", {"header": "none"}, [0, 0.5, 0.6, 0.7, 0.8]),
    ],
)
def test_the_guess_can_be_overruled(content, said, first):
    reading = GUESS.changed(*next(iter(said.items())))
    assert taken(content, reading).points.xy[:, 0].tolist() == first


@pytest.mark.parametrize(
    ("file", "task", "columns"),
    [
        ("page-outcome-as-x.csv", CLASSIFICATION, ["Age", "Fare", "Rescued"]),
        ("page-names-as-classes.csv", REGRESSION, ["Step", "Pay"]),
    ],
)
def test_an_outcome_is_not_x_and_row_names_are_not_classes(file, task, columns):
    result = taken((DATA / "wild" / file).read_bytes())
    assert (result.task, result.columns) == (task, columns)


@pytest.mark.parametrize("content", ["day,price\n{},3\n{},4\n", "day,price,up\n{},3,a\n{},4,b\n"])
@pytest.mark.parametrize("dates", [("2026-01-02", "2026-01-03"), ("2.1.2026", "3.1.2026")])
def test_a_column_of_dates_is_named(content, dates):
    assert refusal(content.format(*dates)) == ("dates", {"column": "day"})


def matlab(**variables):
    savemat(file := io.BytesIO(), variables, do_compression=True)
    return file.getvalue()


def test_a_matlab_file_may_hold_its_points_as_columns():
    points = taken(matlab(X=np.transpose(XY), labels=LABELS, note="text")).points
    assert (points.xy.tolist(), points.labels.tolist()) == (XY, LABELS)


@pytest.mark.parametrize(
    ("content", "key"),
    [
        (lambda: matlab(X=XY, y=LABELS)[:200], "bad_matlab"),
        (lambda: matlab(X=XY, y=np.array(["a", 1], dtype=object)), "matlab_names"),
        (lambda: matlab(data=XY), "matlab_names"),
        (lambda: matlab(X=XY, y=[1, 0, 1]), "matlab_shapes"),
        (lambda: matlab(X=np.zeros((3_000_000, 2)), y=[1]), "too_many_cells"),
        (lambda: "1 1:2 2000000000:1\n0 1:3", "too_many_columns"),
        (lambda: "1 1:2 2:1\n0 1:x", "damaged"),
        (lambda: "@relation r\n@attribute a real\n@data\n1,2\n", "damaged"),
    ],
)
def test_a_damaged_or_huge_file_of_another_format_gets_a_message(content, key):
    assert refusal(content())[0] == key
