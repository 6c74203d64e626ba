package reference

import "testing"

func TestProse(t *testing.T) {
	for text, want := range map[string]string{
		"One\nline.\r\n\r\n\r\nTwo":                   "One line.<br/><br/>Two",
		"Since version\n2. It works.":                 "Since version 2. It works.",
		"Use `a <b>` or ``c`d``, not ` alone":         "Use `a <b>` or <code>c\\`d</code>, not \\` alone",
		"Either:\n* a,\n  wrapped\n* b\n\nAfter":      "Either:<ul><li>a, wrapped</li><li>b</li></ul>After",
		" 3. a\n\n    more\n    - inner\n 4. b":       `<ol start="3"><li>a<br/><br/>more<ul><li>inner</li></ul></li><li>b</li></ol>`,
		"Like:\n\ta: 1\n\t  b: 2\nThen":               "Like:<pre>a: 1<br/>&nbsp;&nbsp;b: 2</pre>Then",
		"```yaml\n- a\n\n- b\n```\nThen":              "<pre>- a<br/><br/>- b</pre>Then",
		"```\nnever closed":                           "<pre>never closed</pre>",
		"(See http://a.io/b_(c).)":                    `(See [http\://a.io/b\_(c)](http://a.io/b_%28c%29).)`,
		"[RFC 1](https://a.io), `https://b.io`":       "[RFC 1](https://a.io), `https://b.io`",
		"[a](javascript:b) ftp://c <i>*d*</i> {e}":    `\[a\](javascript:b) ftp\://c &lt;i&gt;\*d\*&lt;/i&gt; \{e\}`,
		"- - - - - - - - - - deeper than lists nest.": "<ul><li><ul><li><ul><li><ul><li><ul><li><ul><li><ul><li><ul><li>- - deeper than lists nest." + "</li></ul></li></ul></li></ul></li></ul></li></ul></li></ul></li></ul></li></ul>",
	} {
		if got := parseProse(text).cell(); got != want {
			t.Errorf("%q gives\n%s, not\n%s", text, got, want)
		}
	}
}

func TestProseOpensNoBoxInDocusaurus(t *testing.T) {
	if got := parseProse(":::tip").markdown(); got != "&#58;::tip" {
		t.Error(got)
	}
}
