//! What `problem.yaml` says, in any version of the format, and DOMjudge's two files beside it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use serde_norway::Value;

use super::yaml::{self, FlagWords, cannot_mark, refusal};
use crate::model::failure::{Result, quoted};
use crate::model::settings::{megabytes, seconds};

pub const YAML: &str = "problem.yaml";
pub const INI: &str = "domjudge-problem.ini";
const TIME_LIMIT: &str = ".timelimit";

#[derive(Default, Deserialize)]
#[serde(default)]
struct ProblemYaml {
    /// Text, or text for each language.
    name: Value,
    source: Value,
    #[serde(rename = "type")]
    kind: FlagWords,
    validation: FlagWords,
    validator_flags: FlagWords,
    limits: Option<LimitsYaml>,
}

#[derive(Deserialize)]
struct LimitsYaml {
    time_limit: Option<String>,
    memory: Option<String>,
}

pub struct PackageSettings {
    folder: PathBuf,
    yaml: ProblemYaml,
    ini: String,
}

impl PackageSettings {
    pub fn read(folder: &Path) -> Result<Self> {
        let (yaml, ini) = (yaml::read(&folder.join(YAML))?, yaml::text(&folder.join(INI))?);
        Ok(Self { folder: folder.to_owned(), yaml, ini })
    }

    fn in_ini(&self, key: &str) -> Option<String> {
        let mut pairs = self.ini.lines().filter_map(|line| line.split_once('='));
        let value = pairs.rfind(|(name, _)| name.trim() == key)?.1.trim();
        let value = match value.strip_prefix(['"', '\'']) {
            Some(rest) => rest.split(&value[..1]).next(),
            None => value.split(';').next(),
        };
        value.map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
    }

    /// Fails unless each test is one run, whose output is compared with an answer.
    pub fn check_kind(&self) -> Result<()> {
        let kinds = [&self.yaml.kind.0[..], &self.yaml.validation.0].concat();
        let is_plain = |kind: &&String| ["pass-fail", "scoring", "default"].contains(&&***kind);
        // "custom interactive" is best described by its last word.
        if let Some(kind) = kinds.iter().rfind(|kind| !is_plain(kind)) {
            let cause = match kind.as_str() {
                "custom" | "score" => "has an output validator of its own".into(),
                _ => format!("is of the kind {}", quoted(kind)),
            };
            return Err(cannot_mark(&cause, &self.folder.join(YAML)));
        }
        match ["special_run", "special_compare"].iter().find(|key| self.in_ini(key).is_some()) {
            Some(key) => Err(cannot_mark(&format!("sets `{key}`"), &self.folder.join(INI))),
            None => Ok(()),
        }
    }

    /// Whether regrade wrote it, for the problem of that title.
    pub fn is_ours(&self, title: &str) -> bool {
        let ProblemYaml { name, source, .. } = &self.yaml;
        *source == "regrade" && (*name == title || name["en"] == title)
    }

    pub fn validator_flags(&self) -> &[String] {
        &self.yaml.validator_flags.0
    }

    /// From the file that DOMjudge prefers.
    pub fn time_limit(&self) -> Result<Option<Duration>> {
        let alone = yaml::text(&self.folder.join(TIME_LIMIT))?.trim().to_owned();
        let stated = [
            (YAML, self.yaml.limits.as_ref().and_then(|limits| limits.time_limit.clone())),
            (INI, self.in_ini("timelimit")),
            (TIME_LIMIT, Some(alone).filter(|text| !text.is_empty())),
        ];
        let Some((file, text)) = stated.into_iter().find_map(|(file, text)| Some((file, text?)))
        else {
            return Ok(None);
        };
        seconds(&text).map(Some).map_err(|help| {
            refusal(format!("{} is not a time limit", quoted(&text)), help, &self.folder.join(file))
        })
    }

    pub fn memory_mb(&self) -> Result<Option<u64>> {
        let Some(text) = self.yaml.limits.as_ref().and_then(|limits| limits.memory.clone()) else {
            return Ok(None);
        };
        megabytes(&text).map(Some).map_err(|help| {
            refusal(
                format!("{} is not a memory limit", quoted(&text)),
                help,
                &self.folder.join(YAML),
            )
        })
    }
}
