<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="harbor" tilewidth="32" tileheight="16" tilecount="132" columns="12">
 <grid orientation="isometric" width="32" height="16"/>
 <image source="harbor.png" width="384" height="176"/>
 <tile id="0" type="shore">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="0" duration="320"/>
   <frame tileid="1" duration="320"/>
   <frame tileid="2" duration="320"/>
   <frame tileid="3" duration="320"/>
  </animation>
 </tile>
 <tile id="4" type="shore">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="4" duration="320"/>
   <frame tileid="5" duration="320"/>
   <frame tileid="6" duration="320"/>
   <frame tileid="7" duration="320"/>
  </animation>
 </tile>
 <tile id="8" type="shore">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="8" duration="320"/>
   <frame tileid="9" duration="320"/>
   <frame tileid="10" duration="320"/>
   <frame tileid="11" duration="320"/>
  </animation>
 </tile>
 <tile id="12" type="shore">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 8,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="12" duration="320"/>
   <frame tileid="13" duration="320"/>
   <frame tileid="14" duration="320"/>
   <frame tileid="15" duration="320"/>
  </animation>
 </tile>
 <tile id="16" type="shore">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8 8,16 0,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="16" duration="320"/>
   <frame tileid="17" duration="320"/>
   <frame tileid="18" duration="320"/>
   <frame tileid="19" duration="320"/>
  </animation>
 </tile>
 <tile id="20" type="shore">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 8,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="20" duration="320"/>
   <frame tileid="21" duration="320"/>
   <frame tileid="22" duration="320"/>
   <frame tileid="23" duration="320"/>
  </animation>
 </tile>
 <tile id="24" type="shore">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,16 0,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="24" duration="320"/>
   <frame tileid="25" duration="320"/>
   <frame tileid="26" duration="320"/>
   <frame tileid="27" duration="320"/>
  </animation>
 </tile>
 <tile id="28" type="shore">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="28" duration="320"/>
   <frame tileid="29" duration="320"/>
   <frame tileid="30" duration="320"/>
   <frame tileid="31" duration="320"/>
  </animation>
 </tile>
 <tile id="32" type="shore">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 8,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="32" duration="320"/>
   <frame tileid="33" duration="320"/>
   <frame tileid="34" duration="320"/>
   <frame tileid="35" duration="320"/>
  </animation>
 </tile>
 <tile id="36" type="shore">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="36" duration="320"/>
   <frame tileid="37" duration="320"/>
   <frame tileid="38" duration="320"/>
   <frame tileid="39" duration="320"/>
  </animation>
 </tile>
 <tile id="40" type="shore">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="40" duration="320"/>
   <frame tileid="41" duration="320"/>
   <frame tileid="42" duration="320"/>
   <frame tileid="43" duration="320"/>
  </animation>
 </tile>
 <tile id="44" type="shore">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="44" duration="320"/>
   <frame tileid="45" duration="320"/>
   <frame tileid="46" duration="320"/>
   <frame tileid="47" duration="320"/>
  </animation>
 </tile>
 <tile id="48" type="shore">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="48" duration="320"/>
   <frame tileid="49" duration="320"/>
   <frame tileid="50" duration="320"/>
   <frame tileid="51" duration="320"/>
  </animation>
 </tile>
 <tile id="52" type="shore">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="52" duration="320"/>
   <frame tileid="53" duration="320"/>
   <frame tileid="54" duration="320"/>
   <frame tileid="55" duration="320"/>
  </animation>
 </tile>
 <tile id="56" type="bank"/>
 <tile id="57" type="bank"/>
 <tile id="58" type="bank"/>
 <tile id="59" type="bank"/>
 <tile id="60" type="bank"/>
 <tile id="61" type="bank"/>
 <tile id="62" type="bank"/>
 <tile id="63" type="bank"/>
 <tile id="64" type="bank"/>
 <tile id="65" type="bank"/>
 <tile id="66" type="bank"/>
 <tile id="67" type="bank"/>
 <tile id="68" type="bank"/>
 <tile id="69" type="bank"/>
 <tile id="70" type="water">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="71" type="water" probability="0.2">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="71" duration="320"/>
   <frame tileid="72" duration="320"/>
   <frame tileid="73" duration="320"/>
   <frame tileid="74" duration="320"/>
  </animation>
 </tile>
 <tile id="75" type="water" probability="0.2">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="75" duration="320"/>
   <frame tileid="76" duration="320"/>
   <frame tileid="77" duration="320"/>
   <frame tileid="78" duration="320"/>
  </animation>
 </tile>
 <tile id="79" type="water" probability="0.2">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="79" duration="320"/>
   <frame tileid="80" duration="320"/>
   <frame tileid="81" duration="320"/>
   <frame tileid="82" duration="320"/>
  </animation>
 </tile>
 <tile id="83" type="water" probability="0.2">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="83" duration="320"/>
   <frame tileid="84" duration="320"/>
   <frame tileid="85" duration="320"/>
   <frame tileid="86" duration="320"/>
  </animation>
 </tile>
 <tile id="87" type="sand"/>
 <tile id="88" type="sand" probability="0.6"/>
 <tile id="89" type="sand" probability="0.12"/>
 <tile id="90" type="sand" probability="0.12"/>
 <tile id="91" type="grass"/>
 <tile id="92" type="grass" probability="0.6"/>
 <tile id="93" type="grass" probability="0.5"/>
 <tile id="94" type="grass" probability="0.2"/>
 <tile id="95" type="grass" probability="0.15"/>
 <tile id="96" type="path"/>
 <tile id="97" type="path"/>
 <tile id="98" type="path"/>
 <tile id="99" type="path"/>
 <tile id="100" type="path"/>
 <tile id="101" type="path"/>
 <tile id="102" type="path"/>
 <tile id="103" type="path"/>
 <tile id="104" type="path"/>
 <tile id="105" type="path"/>
 <tile id="106" type="path"/>
 <tile id="107" type="path"/>
 <tile id="108" type="path"/>
 <tile id="109" type="path"/>
 <tile id="110" type="path"/>
 <tile id="111" type="path"/>
 <tile id="112" type="path"/>
 <tile id="113" type="deep"/>
 <tile id="114" type="deep"/>
 <tile id="115" type="deep"/>
 <tile id="116" type="deep"/>
 <tile id="117" type="deep"/>
 <tile id="118" type="deep"/>
 <tile id="119" type="deep"/>
 <tile id="120" type="deep"/>
 <tile id="121" type="deep"/>
 <tile id="122" type="deep"/>
 <tile id="123" type="deep"/>
 <tile id="124" type="deep"/>
 <tile id="125" type="deep"/>
 <tile id="126" type="deep"/>
 <tile id="127" type="deep"/>
 <wangsets>
  <wangset name="land" type="corner" tile="-1">
   <wangcolor name="water" color="#3aaecf" tile="-1" probability="1"/>
   <wangcolor name="sand" color="#f0d497" tile="-1" probability="1"/>
   <wangcolor name="grass" color="#5aa345" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="4" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="8" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="12" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="16" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="20" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="24" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="28" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="32" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="36" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="40" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="44" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="48" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="52" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="56" wangid="0,2,0,2,0,2,0,3"/>
   <wangtile tileid="57" wangid="0,3,0,2,0,2,0,2"/>
   <wangtile tileid="58" wangid="0,3,0,2,0,2,0,3"/>
   <wangtile tileid="59" wangid="0,2,0,3,0,2,0,2"/>
   <wangtile tileid="60" wangid="0,2,0,3,0,2,0,3"/>
   <wangtile tileid="61" wangid="0,3,0,3,0,2,0,2"/>
   <wangtile tileid="62" wangid="0,3,0,3,0,2,0,3"/>
   <wangtile tileid="63" wangid="0,2,0,2,0,3,0,2"/>
   <wangtile tileid="64" wangid="0,2,0,2,0,3,0,3"/>
   <wangtile tileid="65" wangid="0,3,0,2,0,3,0,2"/>
   <wangtile tileid="66" wangid="0,3,0,2,0,3,0,3"/>
   <wangtile tileid="67" wangid="0,2,0,3,0,3,0,2"/>
   <wangtile tileid="68" wangid="0,2,0,3,0,3,0,3"/>
   <wangtile tileid="69" wangid="0,3,0,3,0,3,0,2"/>
   <wangtile tileid="70" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="71" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="75" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="79" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="83" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="87" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="88" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="89" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="90" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="91" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="92" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="93" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="94" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="95" wangid="0,3,0,3,0,3,0,3"/>
  </wangset>
  <wangset name="paths" type="corner" tile="-1">
   <wangcolor name="path" color="#bdb29b" tile="-1" probability="1"/>
   <wangtile tileid="96" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="97" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="98" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="99" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="100" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="101" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="102" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="103" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="104" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="105" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="106" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="107" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="108" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="109" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="110" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="111" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="112" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="depths" type="corner" tile="-1">
   <wangcolor name="deep" color="#306da8" tile="-1" probability="1"/>
   <wangtile tileid="113" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="114" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="115" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="116" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="117" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="118" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="119" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="120" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="121" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="122" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="123" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="124" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="125" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="126" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="127" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
