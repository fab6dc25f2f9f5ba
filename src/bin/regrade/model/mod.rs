//! What the rest of the command talks about. Nothing here touches a file, process or terminal.

pub mod call;
pub mod decimal;
pub mod decode;
pub mod failure;
pub mod paths;
pub mod profile;
pub mod progress;
pub mod random;
pub mod row_problem;
pub mod settings;
pub mod slope;
pub mod survey;
pub mod template;
pub mod text;
pub mod verdict;
pub mod work;
