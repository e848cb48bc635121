{% import "shapes.xml" as draw %}
{% macro rule(side, width, colour) %}<a:{{ side }}><a:ln w="{{ width | emu }}">{{ draw.fill(colour) }}</a:ln></a:{{ side }}>{% endmacro %}
<a:tblStyleLst xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" def="{{ style }}">
  <a:tblStyle styleId="{{ style }}" styleName="Plainscore">
    <a:wholeTbl>
      <a:tcTxStyle><a:fontRef idx="minor"/><a:schemeClr val="tx1"/></a:tcTxStyle>
      <a:tcStyle><a:tcBdr>{{ rule("bottom", 0.75, "rule") }}{{ rule("insideH", 0.75, "rule") }}</a:tcBdr><a:fill><a:noFill/></a:fill></a:tcStyle>
    </a:wholeTbl>
    <a:firstRow>
      <a:tcTxStyle b="on"><a:fontRef idx="minor"/><a:schemeClr val="tx2"/></a:tcTxStyle>
      <a:tcStyle><a:tcBdr>{{ rule("bottom", 1.5, "ink") }}</a:tcBdr></a:tcStyle>
    </a:firstRow>
  </a:tblStyle>
</a:tblStyleLst>
