//! Faults in the set-up, which are not the solution's, with their remedies.

use std::path::Path;

const PYTHON_2: &str = "this is Python 2, and the judge runs Python 3. Write it for Python 3 \
    (print(), input, range, //), or run a whole program with: regrade judge PROBLEM -- python2 FILE";
const CRATE: &str = "it needs a crate, and the judge builds with rustc alone. Build it with cargo, \
    then judge the executable: regrade judge PROBLEM target/release/NAME";
const HEADER: &str = "it includes a header that is not installed. Name the folder that holds it: \
    CXXFLAGS=-I/path/to/folder regrade judge ... (CFLAGS for C)";
const OLD_COMPILER: &str = "it may need a part of C++20 or 23 that this compiler lacks. Put g++ 14 \
    or later first on the PATH";
const PERHAPS_PYTHON_2: &str = "it may be Python 2, where / divides whole numbers and map gives a \
    list. The judge runs Python 3, which needs // and list(map(...))";
const PYPY: &str = "it needs PyPy. Install it as pypy3, and the judge will use it";
const OLD_PYTHON: &str = "it may need a later Python than this one. Put python3 of version 3.12 or \
    later first on the PATH";
const OLD_JAVA: &str =
    "it may need a later Java than this one. Put JDK 21 or later first on the PATH";
const NODE_PACKAGE: &str =
    "it needs a package that Node cannot find. In the solution's folder, run: npm install NAME";
const GO_MODULE: &str = "it needs a module outside Go's own library. Build it with go build, then \
    judge the executable";

/// Words of a message, and what they mean. The first that matches is used.
const SIGNS: &[(&[&str], &str)] = &[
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
    (&["SyntaxError: f-string"], OLD_PYTHON),
    (&["SyntaxError: expected '('", "def ", "["], OLD_PYTHON),
    (&["SyntaxError: invalid syntax", "\n    type "], OLD_PYTHON),
    (&["Error", "'batched'"], OLD_PYTHON),
    (&["Error", "'sumprod'"], OLD_PYTHON),
    (&["No module named", "'cStringIO'"], PYTHON_2),
    (&["No module named", "'__builtin__'"], PYTHON_2),
    (&["No module named 'pypyjit"], PYPY),
    (&["No module named '__pypy__"], PYPY),
    (
        &["No module named"],
        "it imports a module that is not installed here. Install it: python3 -m pip install NAME",
    ),
    (
        &["error", "`proconio`"],
        "it needs the crate proconio, which AtCoder has and rustc alone does not. Build it with \
         cargo, then judge the executable: regrade judge PROBLEM target/release/NAME",
    ),
    (&["can't find crate"], CRATE),
    (&["unresolved import", "crate"], CRATE),
    (&["unlinked crate"], CRATE),
    (
        &["fatal error", "atcoder/"],
        "it needs the AtCoder Library, which is not installed. Download ac-library, then run: \
         CXXFLAGS=-I/path/to/ac-library regrade judge ...",
    ),
    (&["error", "(this auto"], OLD_COMPILER),
    (&["is not a member of", "std::ranges"], OLD_COMPILER),
    (&["is not a member of", "std::views"], OLD_COMPILER),
    (&["fatal error: format: No such"], OLD_COMPILER),
    (&["fatal error: print: No such"], OLD_COMPILER),
    (&["fatal error", "No such file or directory", "#include"], HEADER),
    (&["fatal error", "file not found"], HEADER),
    (
        &["error", "UT_hash_handle"],
        "it needs uthash, which LeetCode has. Install it, and the judge will put it in scope",
    ),
    (
        &["NameError", "'Sorted"],
        "it uses sortedcontainers, which LeetCode has. Install it: python3 -m pip install \
         sortedcontainers",
    ),
    (
        &["which the judge cannot make"],
        "add a function that builds it from a list and calls this one, and name that with --function",
    ),
    (
        &["does not fit the input"],
        "name another function with --function, or the judge's version that it was written for; \
         `regrade problems` lists them",
    ),
    (&["cannot find symbol", "Last(", "of type List<"], OLD_JAVA),
    (&["cannot find symbol", "Last(", "of type ArrayList<"], OLD_JAVA),
    (&["cannot find symbol", "method getFirst()", "List<"], OLD_JAVA),
    (&["cannot find symbol", "method reversed()"], OLD_JAVA),
    (&["error", "preview feature"], OLD_JAVA),
    (
        &["Cannot find module '."],
        "it loads a file of its own that is not there. Judge it where it lies in its project",
    ),
    (&["Cannot find module"], NODE_PACKAGE),
    (&["Cannot find package"], NODE_PACKAGE),
    (&["undefined: redblacktree"], GO_MODULE),
    (&["cannot find package"], GO_MODULE),
    (&["no required module provides"], GO_MODULE),
    (
        &["error: package", "does not exist", "import "],
        "it imports a package that is not installed. Put its jar on the CLASSPATH",
    ),
];

/// The remedy, if this message from a compiler or a runtime shows a fault in the set-up.
pub fn for_message(message: &str, source: &Path) -> Option<String> {
    let (_, advice) = SIGNS.iter().find(|(signs, _)| signs.iter().all(|s| message.contains(s)))?;
    let quoted_after = |words| message.split_once(words)?.1.split(['\'', '.']).next();
    let module = ["No module named '", "Cannot find module '"].into_iter().find_map(quoted_after);
    let advice = advice.replace("NAME", module.unwrap_or("NAME"));
    Some(advice.replace("FILE", &source.display().to_string()))
}
