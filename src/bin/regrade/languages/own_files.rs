//! Which files are a solution's own, and the copy of them that it is built and run from.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use super::build::OwnFiles;
use super::language::Language;
use super::order::{Author, CompileError, Order};
use super::text::source::Source;
use crate::model::paths;

/// What a script may import beside code in its own language.
const IMPORTABLE: [&str; 3] = ["json", "node", "so"];

/// The error for a student's file that is only a link to a file that is not theirs.
pub fn foreign_link(order: &Order) -> Option<CompileError> {
    let Author::Student { folder } = order.author else { return None };
    let is_own = match folder {
        None => !order.source.is_symlink(),
        // Without its last slash, after which a link would be followed.
        Some(folder) if folder.components().as_path().is_symlink() => false,
        Some(folder) => {
            fs::canonicalize(order.source).ok()?.starts_with(folder.canonicalize().ok()?)
        }
    };
    (!is_own && !order.is_trusted).then(|| CompileError {
        message: "it is a symbolic link to a file that was not handed in".into(),
        advice: Some("put a copy in its place or, if the link is your own, give --trusted".into()),
    })
}

/// Copies the solution's files to `own`. Its own text is `content`, which may differ from the file.
pub fn gather(
    order: &Order,
    language: &Language,
    content: &[u8],
    own: &Path,
) -> io::Result<OwnFiles> {
    // A file that is trusted may use its neighbours, whoever wrote it.
    let author = if order.is_trusted { Author::User } else { order.author };
    let given = std::path::absolute(order.source)?;
    let name = given.file_name().unwrap_or_default();
    // A script imports from beside the file that a link leads to.
    let is_script_of_users = language.is_script() && matches!(author, Author::User);
    let real = if is_script_of_users { fs::canonicalize(&given)? } else { given.clone() };
    let home = fs::canonicalize(paths::folder_of(&real))?;
    let root = match author {
        Author::User => home.ancestors().last().unwrap_or(&home).to_owned(),
        Author::Student { folder } => fs::canonicalize(folder.unwrap_or(&home))?,
    };
    let place = |path: &Path| {
        let parts = path.strip_prefix(&root).unwrap_or(path).components();
        own.join(PathBuf::from_iter(parts.filter(|part| matches!(part, Component::Normal(_)))))
    };
    let others = match author {
        Author::User => imported(language, &real, &home),
        Author::Student { folder: Some(_) } => files_in(&root).collect(),
        Author::Student { folder: None } => BTreeSet::new(),
    };
    // Tools go by the ending, and know only its usual case.
    let copy = place(&home).join(name).with_extension(paths::extension(&given));
    fs::create_dir_all(place(&home))?;
    fs::write(&copy, content)?;
    for path in others.iter().filter(|path| !place(path).exists()) {
        fs::create_dir_all(paths::folder_of(&place(path)))?;
        fs::copy(path, place(path))?;
    }

    let text = |path: &Path| path.to_string_lossy().into_owned();
    let shown = text(order.source);
    let mut files = OwnFiles {
        shown_paths: vec![
            (text(&copy), shown.clone()),
            (text(&own.join("")), text(&root.join(""))),
        ],
        neighbours: vec![place(&home), own.to_owned()],
        may_include_any: false,
        source: copy,
    };
    if let Author::User = author {
        files.neighbours = vec![home, std::env::current_dir()?];
        files.may_include_any = !language.is_script();
        // Where the original can be read, all that lies around it is found as the user expects.
        let is_readable = files.may_include_any || order.is_trusted || !cfg!(target_os = "linux");
        if is_readable
            && given.extension() == files.source.extension()
            && fs::read(&given)? == content
        {
            files.shown_paths.push((text(&given), shown));
            files.source = given;
        }
    }
    Ok(files)
}

/// The plain files at or under `path`, but for hidden ones. No link below `path` is followed.
fn files_in(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(path).into_iter().filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    });
    let is_plain = |entry: &walkdir::DirEntry| {
        entry.file_type().is_file() || (entry.depth() == 0 && entry.path().is_file())
    };
    entries.flatten().filter(is_plain).map(walkdir::DirEntry::into_path)
}

/// The files that the script at `main` imports, those that they import, and so on.
fn imported(language: &Language, main: &Path, home: &Path) -> BTreeSet<PathBuf> {
    let Some(imports) = language.imports else { return BTreeSet::new() };
    let (mut found, mut unread) = (BTreeSet::new(), vec![main.to_owned()]);
    while let Some(path) = unread.pop() {
        let Ok(bytes) = fs::read(&path) else { continue };
        let source = Source::decode(&path, &bytes, language.syntax);
        let named = [home, paths::folder_of(&path)].map(|at| imports(&source, at));
        for file in named.iter().flatten().flat_map(|path| files_in(path)) {
            let ending = paths::extension(&file);
            let is_code = language.extensions.contains(&&*ending);
            // With no `..` left in it, its copy stays inside ours.
            let Ok(folder) = fs::canonicalize(paths::folder_of(&file)) else { continue };
            let file = folder.join(file.file_name().unwrap_or_default());
            let is_wanted =
                (is_code || IMPORTABLE.contains(&&*ending)) && fs::File::open(&file).is_ok();
            if is_wanted && found.insert(file.clone()) && is_code {
                unread.push(file);
            }
        }
    }
    found
}
