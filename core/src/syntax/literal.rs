//! Number literals.

use super::Constant;

const NOT_A_NUMBER: &str = "this is not a number that PTX can read";
const TOO_LARGE: &str = "this constant does not fit in 64 bits";

#[inline]
pub(super) fn literal(text: &[u8]) -> Result<Constant, &'static str> {
    small_decimal(text).map_or_else(
        || any_literal(text, digits),
        |value| Ok(Constant::Signed(value)),
    )
}

/// Nearly every number is one of these, and they cannot overflow.
#[inline]
pub(super) fn small_decimal(text: &[u8]) -> Option<i64> {
    let is_octal = matches!(text, [b'0', _, ..]);
    let step = |value: i64, byte: &u8| {
        byte.is_ascii_digit()
            .then(|| value * 10 + i64::from(byte - b'0'))
    };
    (text.len() < 18 && !is_octal).then(|| text.iter().try_fold(0, step))?
}

/// The low bits of a number that is too large, if ptxas fails to notice: it looks only at the
/// top bit, before each digit.
pub(super) fn wrapped(text: &[u8]) -> Option<Constant> {
    let low_bits = |text: &[u8], radix| {
        let mut value = 0_u64;
        for byte in text {
            let digit = char::from(*byte).to_digit(radix).ok_or(NOT_A_NUMBER)?;
            if value >> 63 == 1 {
                return Err(TOO_LARGE);
            }
            value = value.wrapping_mul(radix.into()).wrapping_add(digit.into());
        }
        Ok(value)
    };
    (literal(text) == Err(TOO_LARGE)).then(|| any_literal(text, low_bits).ok())?
}

type Digits = fn(&[u8], u32) -> Result<u64, &'static str>;

fn any_literal(text: &[u8], digits: Digits) -> Result<Constant, &'static str> {
    let unsigned = text.strip_suffix(b"U");
    let value = match unsigned.unwrap_or(text) {
        [b'0', b'f' | b'F', bits @ ..] if bits.len() == 8 => {
            return Ok(Constant::Single(f32::from_bits(digits(bits, 16)? as u32)));
        }
        [b'0', b'd' | b'D', bits @ ..] if bits.len() == 16 => {
            return Ok(Constant::Double(f64::from_bits(digits(bits, 16)?)));
        }
        [b'0', b'f' | b'F' | b'd' | b'D', ..] => {
            return Err("`0f` takes exactly 8 hex digits, and `0d` exactly 16");
        }
        [b'0', b'x' | b'X', rest @ ..] => digits(rest, 16)?,
        [b'0', b'b' | b'B', rest @ ..] => digits(rest, 2)?,
        decimal if !decimal.iter().all(u8::is_ascii_digit) => return decimal_float(text),
        octal @ [b'0', ..] => digits(octal, 8)?,
        decimal => digits(decimal, 10)?,
    };
    let signed = i64::try_from(value).ok().filter(|_| unsigned.is_none());
    Ok(signed.map_or(Constant::Unsigned(value), Constant::Signed))
}

fn digits(text: &[u8], radix: u32) -> Result<u64, &'static str> {
    let step = |value: u64, byte: &u8| {
        let digit = char::from(*byte).to_digit(radix).ok_or(NOT_A_NUMBER)?;
        let value = value
            .checked_mul(radix.into())
            .and_then(|value| value.checked_add(digit.into()));
        value.ok_or(TOO_LARGE)
    };
    if text.is_empty() {
        Err(NOT_A_NUMBER)
    } else {
        text.iter().try_fold(0, step)
    }
}

fn decimal_float(text: &[u8]) -> Result<Constant, &'static str> {
    let value: f64 = str::from_utf8(text)
        .ok()
        .and_then(|text| text.parse().ok())
        .ok_or(NOT_A_NUMBER)?;
    if value.is_finite() {
        Ok(Constant::Double(value))
    } else {
        Err(TOO_LARGE)
    }
}
