//! `connected` takes each edge both ways, which is too weak where a statement's edges go one way.

use super::page::{PlainSentence, Statement};

const ONE_WAY: &str = "directed|one way|unidirectional|oriented|one direction|only from";
const DENIED: &str = "non directed|not directed|non oriented|not oriented|bi directed";
const TWO_WAY: &str = "undirected|bidirectional|bidirectionally|bi directional|two way|both ways|\
    both directions|either direction|vice versa";
const REACHING: &str = "reach|reached|reachable|any other|every other|between any|between every|\
    is connected|strongly connected";

/// The sentence that must be listed as unchecked, if one of the `constraints` is `connected` on directed edges.
pub fn unchecked_reach(statement: &Statement, constraints: &[String]) -> Option<String> {
    let rule = constraints.iter().find(|rule| rule.starts_with("connected("))?;
    let names = rule["connected(".len()..].to_lowercase();
    let mut ends = names.split(", ");
    let (from, to) = (ends.next()?, ends.next()?);

    let parts = [&statement.story, &statement.input, &statement.constraints];
    let all = Vec::from_iter(parts.into_iter().flat_map(|part| PlainSentence::each(part)));
    let is_said = all.iter().any(|one| one.has(ONE_WAY) && !one.has(DENIED));
    let is_implied =
        all.iter().any(|one| one.has_near("from", 2, from) && one.has_near("to", 2, to))
            && !all.iter().any(|one| one.has(TWO_WAY) || one.has(DENIED));
    let promise = all.iter().rfind(|one| one.has(REACHING)).map(|one| one.written);
    (is_said || is_implied).then(|| promise.unwrap_or("The directed graph is connected.").into())
}

#[cfg(test)]
mod tests {
    use super::super::{page::Statement, read};

    #[test]
    fn reaching_is_listed_only_where_edges_go_one_way() {
        for (story, is_listed) in [
            ("The roads are one-way.", true),
            ("Road $i$ leads from town $u_i$ to town $v_i$.", true),
            ("A two-way road leads from town $u_i$ to town $v_i$.", false),
            ("The graph is non-directed.", false),
            ("Road $i$ joins towns $u_i$ and $v_i$.", false),
        ] {
            let constraints = [
                "$2 \\le n \\le m \\le 9$",
                "$1 \\le u_i, v_i \\le n$",
                "One can get from any town to any other.",
            ];
            let statement = Statement {
                story: vec![story.into()],
                format: vec!["n m\nu_1 v_1\n...\nu_m v_m".into()],
                constraints: constraints.map(String::from).into(),
                samples: vec![("2 2\n1 2\n2 1\n".into(), "1\n".into())],
                ..Statement::default()
            };
            let reading = read(&statement, None);
            assert!(reading.constraints.contains(&"connected(u, v, n)".into()), "{reading:?}");
            assert_eq!(reading.unchecked, constraints[2..][..usize::from(is_listed)], "{story}");
        }
    }
}
