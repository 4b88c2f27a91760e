//! The attributes of a `<hush-rec>`, and what they ask for on a first visit.
//!
//! www/src/elements reads the same attributes in the browser. tests/e2e/inject.test.mjs checks that both agree.

use serde_json::{Map, Value as Json, json};

use crate::build::ConfigError;
use crate::core::Value;
use crate::import::read_date;
use crate::rank::{Query, Recommendation};
use crate::rerank::Recommender;

/// What an injected element has, unless the owner says otherwise.
const INJECTED: [(&str, &str); 3] = [("layout", "grid"), ("count", "4"), ("heading", "auto")];
/// The attributes that hold for the whole page, and say what may be stored.
const STORAGE_SETTINGS: [&str; 4] = ["consent", "storage", "retention-days", "respect-gpc"];
const SWITCHES: [&str; 7] = ["images", "reasons", "dismiss", "unique", "discount", "dither", "reserve"];
const OTHERS: &str =
    "kind item cart count seen filter query layout heading currency template model engine site loading";
const DEFAULT_COUNT: usize = 5;
const MAX_COUNT: usize = 200;

/// The names and values, in their order.
#[derive(Clone)]
pub struct Element(pub Vec<(String, String)>);

impl Element {
    /// Of two values for one name, the later counts. `true` and `false` turn an attribute on and off.
    pub fn injected(owners: &[(String, String)]) -> Self {
        let mut attributes: Vec<(String, String)> = Vec::new();
        for (name, value) in
            INJECTED.into_iter().chain(owners.iter().map(|(name, value)| (&**name, &**value)))
        {
            let name = name.to_ascii_lowercase();
            attributes.retain(|(earlier, _)| *earlier != name);
            match value {
                "false" if matches!(&*name, "heading" | "respect-gpc") => {}
                "true" if name == "respect-gpc" => attributes.push((name, String::new())),
                "true" if name == "heading" => attributes.push((name, "auto".into())),
                "true" | "false" if SWITCHES.contains(&&*name) => {
                    attributes.push((name, if value == "true" { "on" } else { "off" }.into()))
                }
                _ => attributes.push((name, value.into())),
            }
        }
        Self(attributes)
    }

    /// A hidden element with those of this one's storage settings that the page does not set itself, if there are any.
    pub fn storage_settings(mut self, is_set: impl Fn(&str) -> bool) -> Option<Self> {
        self.0.retain(|(name, _)| STORAGE_SETTINGS.contains(&&**name) && !is_set(name));
        let hidden = [("hidden", ""), ("item", ""), ("count", "0")]
            .map(|(name, value)| (name.to_owned(), value.to_owned()));
        (!self.0.is_empty()).then(|| Self([&hidden[..], &self.0].concat()))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, value)| &**value)
    }

    pub fn is_unique(&self) -> bool {
        self.get("unique") != Some("off")
    }

    /// Whether its model is the one in `folder`.
    pub fn uses_folder(&self, folder: &str) -> bool {
        self.get("model")
            .is_none_or(|model| format!("/{}/", model.trim_end_matches('/')).ends_with(&format!("/{folder}")))
    }

    /// What it shows on a first visit to the page with this `id`, below lists that have `taken` some items.
    /// `defaults` are the fields that every query gets.
    pub fn list(
        &self,
        recommender: &mut Recommender,
        defaults: &Value,
        id: &str,
        taken: &[String],
        reasons: usize,
    ) -> Result<Vec<Recommendation>, String> {
        let Some(fields) = self.query(id, taken)? else { return Ok(Vec::new()) };
        // The browser may know the item by a base path that the build does not.
        if self.get("item").is_some_and(|item| !item.is_empty() && recommender.item(item).is_none()) {
            return Ok(Vec::new());
        }
        let fields = fields.into();
        let query =
            Query::default().with(defaults, read_date).and_then(|query| query.with(&fields, read_date));
        let ranking = query.and_then(|query| recommender.answer(&Query { reasons, ..query }));
        Ok(ranking.map_err(|error| error.to_string())?.items)
    }

    pub fn count(&self) -> Result<usize, String> {
        let count = self.get("count").map_or(Some(DEFAULT_COUNT), |count| count.trim().parse().ok());
        count
            .filter(|&count| count <= MAX_COUNT)
            .ok_or(format!("`count` must be a whole number up to {MAX_COUNT}"))
    }

    /// The fields of its query on the page with this `id`. `None` if it shows nothing without a history.
    pub fn query(&self, id: &str, taken: &[String]) -> Result<Option<Json>, String> {
        let parsed = |name| {
            let read =
                |text| serde_json::from_str::<Json>(text).map_err(|_| format!("`{name}` must be JSON"));
            self.get(name).map(read).transpose()
        };
        let mut query = match parsed("query")? {
            Some(Json::Object(fields)) => fields,
            None => Map::new(),
            Some(_) => return Err("`query` must be an object".into()),
        };
        let count = self.count()?;
        let item = Some(self.get("item").unwrap_or(id)).filter(|item| !item.is_empty());
        let mut filters: Vec<Json> = parsed("filter")?.or(query.remove("filter")).into_iter().collect();
        for (name, value) in &self.0 {
            filters.extend(plain_filter(name, value)?);
        }
        let mut skip: Vec<Json> = query.get("skip").and_then(Json::as_array).cloned().unwrap_or_default();
        skip.extend(
            taken.iter().filter(|_| self.is_unique()).map(|id| json!(id)).chain(item.map(Json::from)),
        );

        let of_kind = match self.get("kind").unwrap_or("") {
            "" | "for-you" => json!({ "item": item }),
            "related" => {
                json!({ "item": item, "relation": query.get("relation").unwrap_or(&json!("related")) })
            }
            "next" => json!({ "item": item, "relation": "next" }),
            "trending" => json!({}),
            "together" if self.get("cart").is_none() && item.is_some() => {
                json!({ "history": [item], "relation": "together" })
            }
            "together" | "because" | "recent" | "shelves" => return Ok(None),
            _ => {
                return Err(
                    "`kind` must be one of for-you, related, next, together, because, trending, recent, shelves"
                        .into(),
                );
            }
        };
        query.entry("edition").or_insert(item.unwrap_or(id).into());
        query.extend([("count".into(), count.into()), ("skip".into(), skip.into())]);
        query.extend((!filters.is_empty()).then(|| ("filter".into(), json!({ "and": filters }))));
        query
            .extend(of_kind.as_object().cloned().into_iter().flatten().filter(|(_, value)| !value.is_null()));
        Ok(Some(query.into()))
    }
}

/// Refuses a misspelt name or choice, for which the element would fail in every visitor's browser.
pub fn check_attributes(owners: &[(String, String)]) -> Result<(), ConfigError> {
    let known = || OTHERS.split(' ').chain(SWITCHES).chain(STORAGE_SETTINGS);
    for (name, value) in &Element::injected(owners).0 {
        let invalid =
            |advice: String| Err(ConfigError::invalid("element", format!("{name}={value}"), advice));
        if !name.starts_with(char::is_alphabetic)
            || !name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        {
            return invalid("name an attribute of <hush-rec>, as in count=6".into());
        }
        let bare = name.strip_prefix("data-").filter(|bare| STORAGE_SETTINGS.contains(bare)).unwrap_or(name);
        let is_meant = |known: &&str| strsim::osa_distance(bare, known) <= 1 + known.len() / 7;
        if let Some(meant) = known().find(is_meant).filter(|_| known().all(|known| known != name)) {
            return invalid(format!("did you mean `{meant}`?"));
        }
        let choices: &[&str] = match &**name {
            "layout" => &["list", "grid", "row"],
            "seen" => &["include", "exclude"],
            name if SWITCHES.contains(&name) => &["on", "off"],
            _ => continue,
        };
        if !value.is_empty() && !choices.contains(&&**value) {
            return invalid(format!("`{name}` must be one of {}", choices.join(", ")));
        }
    }
    Ok(())
}

/// The filter that an attribute such as `only-tags="tea, coffee"` or `max-price="20"` stands for.
fn plain_filter(name: &str, text: &str) -> Result<Option<Json>, String> {
    let Some((test @ ("only" | "not" | "min" | "max"), attribute)) = name.split_once('-') else {
        return Ok(None);
    };
    let values: Vec<String> = if text.trim_start().starts_with('[') {
        let listed: Vec<Json> = serde_json::from_str(text).map_err(|_| format!("`{name}` must be JSON"))?;
        listed.iter().map(|value| value.as_str().map_or_else(|| value.to_string(), String::from)).collect()
    } else {
        text.split(',').map(str::trim).filter(|value| !value.is_empty()).map(String::from).collect()
    };
    let typed = |text: &String| {
        text.parse::<f64>().ok().filter(|number| number.is_finite()).map_or(json!(text), Json::from)
    };
    let matches =
        || json!({ attribute: values.iter().flat_map(|text| [json!(text), typed(text)]).collect::<Json>() });
    Ok(match (test, &values[..]) {
        (_, []) => None,
        ("only", _) => Some(matches()),
        ("not", _) => Some(json!({ "not": matches() })),
        ("min", [bound]) => Some(json!({ attribute: { "gte": typed(bound) } })),
        (_, [bound]) => Some(json!({ attribute: { "lte": typed(bound) } })),
        _ => return Err(format!("`{name}` must be one number or date")),
    })
}
