{% import "shapes.xml" as draw %}
<p:presentation {{ draw.namespaces }}>
  <p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="rId1"/></p:sldMasterIdLst>
  <p:notesMasterIdLst><p:notesMasterId r:id="rId2"/></p:notesMasterIdLst>
  <p:sldSz cx="{{ slide.width | emu }}" cy="{{ slide.height | emu }}"/>
  <p:notesSz cx="6858000" cy="9144000"/>
  <p:defaultTextStyle><a:defPPr><a:defRPr lang="en-GB"/></a:defPPr>{{ draw.text_style(18) }}</p:defaultTextStyle>
</p:presentation>
