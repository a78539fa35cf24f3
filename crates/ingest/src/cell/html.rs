//! The HTML in which platforms export questions and options.

use std::sync::LazyLock;

use exam::Text;
use regex::Regex;

use super::words::{regex, tidy};

/// The text of an HTML fragment. Pictures are kept by their address, which may be all that tells
/// two options apart.
pub(crate) fn strip_html(html: &str) -> Text {
    static PICTURE: LazyLock<Regex> =
        LazyLock::new(|| regex(r#"(?s)<img[^>]*?src="(?:[^"]*/)?([^"]*)"[^>]*>"#));
    static BREAK: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?s)<!--.*?-->|</?(?:p|div|br|li|td|tr)(?:[ /][^>]*)?>"));
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| regex(r"</?[a-zA-Z][a-zA-Z0-9:]*(?: [^<>]*=[^<>]*| ?/)?>"));
    if !html.contains(['<', '&']) {
        return tidy(html);
    }
    let text = PICTURE.replace_all(html, "[$1]").replace("<sup>", "^");
    tidy(&html_escape::decode_html_entities(
        &TAG.replace_all(&BREAK.replace_all(&text, " "), ""),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn html_is_stripped_and_comparisons_are_not() {
        assert_eq!(
            strip_html("<!-- x --><p>2 &lt; x&nbsp;<b>or</b> y</p>"),
            "2 < x or y"
        );
        assert_eq!(strip_html("a <b and c> d"), "a <b and c> d");
        assert_eq!(
            strip_html(r#"<p><img alt="" src="https://x/y/fig2.png"></p>"#),
            "[fig2.png]"
        );
    }
}
