<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
  {% for part in parts %}
  <Relationship Id="rId{{ loop.index }}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{{ part.kind }}" Target="/{{ part.path }}"/>
  {% endfor %}
</Relationships>
