//! Remedies for Python that needs another interpreter, or a module that is not installed.

use crate::languages::advice::Advice;

const PYTHON_2: &str = "this is Python 2, and the judge runs Python 3. Write it for Python 3 \
    (print(), input, range, //), or run a whole program with: regrade judge PROBLEM -- python2 FILE";
const PERHAPS_PYTHON_2: &str = "it may be Python 2, where / divides whole numbers and map gives a \
    list. The judge runs Python 3, which needs // and list(map(...))";
const PYPY: &str = "it needs PyPy. Install it as pypy3, and the judge will use it";

pub const ADVICE: &[Advice] = &[
    (&["Missing parentheses in call to"], PYTHON_2),
    (&["multiple exception types must be parenthesized"], PYTHON_2),
    (&["NameError", "'raw_input'"], PYTHON_2),
    (&["NameError", "'xrange'"], PYTHON_2),
    (&["NameError", "'long'"], PYTHON_2),
    (&["NameError", "'cmp'"], PYTHON_2),
    (&["AttributeError", "'iteritems'"], PYTHON_2),
    (&["AttributeError", "'itervalues'"], PYTHON_2),
    (&["AttributeError", "'has_key'"], PYTHON_2),
    (&["AttributeError", "'maxint'"], PYTHON_2),
    (&["itertools", "'izip"], PYTHON_2),
    (&["itertools", "'imap'"], PYTHON_2),
    (&["TypeError", "indices must be integers", "not float"], PERHAPS_PYTHON_2),
    (&["TypeError", "'map' object is not subscriptable"], PERHAPS_PYTHON_2),
    (&["TypeError", "'map' has no len"], PERHAPS_PYTHON_2),
    (&["No module named", "'cStringIO'"], PYTHON_2),
    (&["No module named", "'__builtin__'"], PYTHON_2),
    (&["No module named 'pypyjit"], PYPY),
    (&["No module named '__pypy__"], PYPY),
    (
        &["No module named"],
        "it imports a module that is not installed here. Install it: python3 -m pip install NAME \
         (or, for a module of your own from another folder, give --trusted)",
    ),
];
