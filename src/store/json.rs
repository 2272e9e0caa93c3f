//! Values as text that is known to read back as it was.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_content::{Data, Number, Serializer, Value};

use crate::base::{Error, Result};

/// Starts a state that is written in RON. To that, it is a comment.
const RON_MARK: &str = "// RON\n";

/// A game's state as JSON. One with a map whose keys JSON has no form for is written in RON.
pub(super) fn state_to_text<T: Serialize + DeserializeOwned>(state: &T) -> Result<String> {
    if serde_json::to_writer(std::io::sink(), state).is_ok() {
        return to_json(state);
    }
    let text = ron::to_string(state).map_err(Error::new)?;
    let read_back = ron::from_str::<T>(&text);
    read_back.map_err(|error| Error::new(format!("the state would not read back: {error}")))?;
    Ok(format!("{RON_MARK}{text}"))
}

/// `kind` is what to call the file that it came from.
pub(super) fn parse_state<T: DeserializeOwned>(text: &str, kind: &str) -> Result<T> {
    let parsed = if text.starts_with(RON_MARK) {
        ron::from_str(text).map_err(|error| error.to_string())
    } else {
        serde_json::from_str(text).map_err(|error| error.to_string())
    };
    parsed.map_err(|cause| {
        Error::new(format!(
            "this {kind} is another game's, or a newer version's: {cause}"
        ))
    })
}

/// `serde_json` writes a NaN or an infinity as `null`, which reads back as an error, or silently as
/// `None`.
pub(super) fn to_json<T: Serialize + DeserializeOwned>(value: &T) -> Result<String> {
    let json = serde_json::to_string(value).map_err(Error::new)?;
    let read_back: T = serde_json::from_str(&json).map_err(unreadable)?;
    let written = count_non_finite(value)?;
    // A type may read `null` as an infinity on purpose.
    if written > 0 && count_non_finite(&read_back)? != written {
        return Err(unreadable("JSON has no way to write one"));
    }
    Ok(json)
}

fn unreadable(cause: impl Display) -> Error {
    Error::new(format!(
        "the state would not read back: is a number NaN or infinite? ({cause})"
    ))
}

fn count_non_finite(value: &impl Serialize) -> Result<usize> {
    let tree = Serializer::new()
        .human_readable()
        .serialize(value)
        .map_err(Error::new)?;
    Ok(count_in_value(&tree))
}

fn count_in_value(value: &Value<'_>) -> usize {
    match value {
        Value::Number(Number::F32(number)) if !number.is_finite() => 1,
        Value::Number(Number::F64(number)) if !number.is_finite() => 1,
        Value::Option(Some(inner)) => count_in_value(inner),
        Value::Seq(items) | Value::Tuple(items) => items.iter().map(count_in_value).sum(),
        Value::Map(entries) => entries.iter().map(|(_, item)| count_in_value(item)).sum(),
        Value::Struct(record) => count_in_fields(&record.data),
        Value::Enum(variant) => count_in_fields(&variant.data),
        _ => 0,
    }
}

fn count_in_fields(data: &Data<'_>) -> usize {
    match data {
        Data::Unit => 0,
        Data::NewType { value } => count_in_value(value),
        Data::Tuple { values } => values.iter().map(count_in_value).sum(),
        Data::Struct { fields } => fields.iter().map(|(_, value)| count_in_value(value)).sum(),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Deserializer};

    use super::*;

    #[derive(Serialize, Deserialize)]
    enum Best {
        Time { seconds: Option<f32> },
    }

    #[derive(Serialize, Deserialize)]
    struct Unlimited(#[serde(deserialize_with = "null_as_infinity")] f64);

    fn null_as_infinity<'de, D: Deserializer<'de>>(json: D) -> Result<f64, D::Error> {
        Ok(Option::deserialize(json)?.unwrap_or(f64::INFINITY))
    }

    #[test]
    fn a_number_that_would_come_back_as_none_is_refused_wherever_it_is() {
        assert!(to_json(&Some(f64::INFINITY)).is_err());
        assert!(to_json(&vec![(1, Some(0.5)), (2, Some(f64::NAN))]).is_err());
        let best = Best::Time {
            seconds: Some(f32::NEG_INFINITY),
        };
        assert!(to_json(&BTreeMap::from([(1, best)])).is_err());
    }

    #[test]
    fn what_reads_back_is_written() {
        assert_eq!(
            to_json(&(None::<f64>, u128::MAX)).unwrap(),
            format!("[null,{}]", u128::MAX)
        );
        assert_eq!(to_json(&Unlimited(f64::INFINITY)).unwrap(), "null");
    }
}
