<tileset name="set" tilewidth="7" tileheight="6" margin="1" spacing="1" objectalignment="center">
 <image source="levels/terrain.png" trans="ff00ff"/>
 <tile id="0" class="water"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="50"/></animation></tile>
 <tile id="1"><objectgroup><object x="1" y="1" rotation="30"><polygon points="0,0 5,1 2,4"/></object><object width="5" height="4"><ellipse/></object></objectgroup></tile>
 <tile id="8" x="2" y="2" width="5" height="9"><image source="levels/terrain.png"/></tile>
</tileset>
