"""Holds the package's copies of qek.h's declarations to the header."""

import ctypes
import re
import subprocess

import pytest

import qek
from qek import _library, _structs

C_TYPES = {
    "_Bool": ctypes.c_bool,
    "char": ctypes.c_char,
    "double": ctypes.c_double,
    "float": ctypes.c_float,
    "int32_t": ctypes.c_int32,
    "size_t": ctypes.c_size_t,
    "uint32_t": ctypes.c_uint32,
    "uint64_t": ctypes.c_uint64,
    "qek_vec3": _structs.Vec3,
}


@pytest.fixture
def header(source):
    text = subprocess.check_output(["cc", "-E", "-P", source / "frontends/c/qek.h"], text=True)
    return text[text.index("const char* qek_build_name") :]


def fields_of(body):
    for declaration in body.split(";")[:-1]:
        kind, names = re.fullmatch(r"\s*((?:const )?\w+\*?) (.*)", declaration, re.S).groups()
        for name, length in re.findall(r"(\w+)(?:\[(\d+)\])?", names):
            pointer = ctypes.c_char_p if kind == "const char*" else ctypes.c_void_p
            item = pointer if kind.endswith("*") else C_TYPES[kind]
            yield name, item * int(length) if length else item


def test_every_struct_has_the_headers_fields(header):
    declared = {
        name.title().replace("_", ""): tuple(fields_of(body))
        for name, body in re.findall(r"typedef struct qek_(\w+) \{(.*?)\}", header, re.S)
    }
    structs = {n: s._fields_ for n, s in vars(_structs).items() if hasattr(s, "_fields_")}
    assert structs == declared


@pytest.mark.parametrize(
    "name", ["Ray", "SimOptions", "Command", "Edit", "ClientOptions", "BatchOptions", "BatchArrays"]
)
def test_a_struct_that_is_read_has_no_padding_for_a_later_field_to_fall_into(name):
    struct = getattr(_structs, name)
    last = getattr(struct, struct._fields_[-1][0])
    assert last.offset + last.size == ctypes.sizeof(struct)


def test_every_call_has_the_headers_arguments(header):
    declared = {
        name: tuple(
            ctypes.c_void_p if "*" in argument else C_TYPES[argument.split()[0]]
            for argument in arguments.split(",")
        )
        for name, arguments in re.findall(r"^qek_error\* qek_(\w+)\((.*?)\)", header, re.S | re.M)
    }
    assert declared == _library.CALLS


def test_every_enum_has_the_headers_names_in_order(header):
    enums = [re.findall(r"QEK_\w+", body) for body in re.findall(r"enum \{(.*?)\}", header, re.S)]
    errors = ("bad_argument", "bad_data", "refused", "out_of_memory")
    ours = [
        ("ERROR_", errors),
        ("ZONE_", _structs.ZONES),
        ("BUTTON_", _structs.BUTTONS),
        ("LIFE_", _structs.LIVES),
        ("RUN_", _structs.RUN_PHASES),
        ("EVENT_", _structs.EVENTS),
        ("MARK_", _structs.MARKS[1:]),
        ("HIT_", ("nothing", *_structs.HITS[1:])),
        ("EDIT_", _structs.OPERATIONS),
        ("SKILL_", _structs.SKILLS),
        ("NOTICE_", ("none", *_structs.NOTICES[1:])),
        ("TASK_", _structs.TASKS),
    ]
    assert [[f"QEK_{prefix}{name.upper()}" for name in names] for prefix, names in ours] == enums


def test_the_tick_rate_is_the_headers(source):
    text = (source / "frontends/c/qek.h").read_text()
    assert f"#define QEK_TICKS_PER_SECOND {qek.TICKS_PER_SECOND}\n" in text
