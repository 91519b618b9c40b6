<ServerManagerConfiguration>
  <ProxyGroup name="kineflow_emitters">
    <Proxy name="KineflowEmitterBase" class="vtkKineflowEmitter">
      <Documentation>What all emitters have.</Documentation>
      <InputProperty name="Input" is_internal="1" panel_visibility="never">
        <Documentation>The flow, whose bounds place the 3D widget.</Documentation>
      </InputProperty>
      <IntVectorProperty name="Count" command="SetCount" number_of_elements="1" default_values="10000">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>How many particles one release has. They are spread evenly, and the same every
          time. From 1 to 200,000,000.</Documentation>
      </IntVectorProperty>
    </Proxy>

    <Proxy name="KineflowSphereEmitter" label="Sphere" class="vtkKineflowEmitter"
           base_proxygroup="kineflow_emitters" base_proxyname="KineflowEmitterBase">
      <Documentation>Seeds that fill a ball.</Documentation>
@Sphere@
    </Proxy>

    <Proxy name="KineflowBoxEmitter" label="Box" class="vtkKineflowEmitter"
           base_proxygroup="kineflow_emitters" base_proxyname="KineflowEmitterBase">
      <Documentation>Seeds that fill a box.</Documentation>
@Box@
    </Proxy>

    <Proxy name="KineflowLineEmitter" label="Line" class="vtkKineflowEmitter"
           base_proxygroup="kineflow_emitters" base_proxyname="KineflowEmitterBase">
      <Documentation>A row of seeds, which is also a curve for timelines and streak surfaces.</Documentation>
      <IntVectorProperty name="Shape" command="SetShape" number_of_elements="1" default_values="3"
                         panel_visibility="never">
        <Documentation>The number of this shape in Bursts.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="Point1" command="SetFirst" number_of_elements="3" default_values="0 0 0">
        <Documentation>The coordinates of one end.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Point2" command="SetSecond" number_of_elements="3" default_values="1 0 0">
        <Documentation>The coordinates of the other end.</Documentation>
      </DoubleVectorProperty>
      <PropertyGroup label="Line" panel_widget="InteractiveLine">
        <Property function="Point1WorldPosition" name="Point1"/>
        <Property function="Point2WorldPosition" name="Point2"/>
        <Property function="Input" name="Input"/>
      </PropertyGroup>
      <Hints>
        <ProxyList>
          <Link name="Input" with_property="Input"/>
        </ProxyList>
      </Hints>
    </Proxy>

    <Proxy name="KineflowPlaneEmitter" label="Plane" class="vtkKineflowEmitter"
           base_proxygroup="kineflow_emitters" base_proxyname="KineflowEmitterBase">
      <Documentation>Seeds that fill a square.</Documentation>
      <IntVectorProperty name="Shape" command="SetShape" number_of_elements="1" default_values="4"
                         panel_visibility="never">
        <Documentation>The number of this shape in Bursts.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="Origin" command="SetFirst" number_of_elements="3" default_values="0 0 0">
        <Documentation>The coordinates of the square's centre.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Normal" command="SetSecond" number_of_elements="3" default_values="1 0 0">
        <Documentation>The direction across the square. It must not be zero.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Size" command="SetSize" number_of_elements="1" default_values="1">
        <Documentation>The square's side, in the mesh's units.</Documentation>
      </DoubleVectorProperty>
      <PropertyGroup label="Plane" panel_widget="InteractivePlane">
        <Property function="Origin" name="Origin"/>
        <Property function="Normal" name="Normal"/>
        <Property function="Input" name="Input"/>
      </PropertyGroup>
      <Hints>
        <ProxyList>
          <Link name="Input" with_property="Input"/>
        </ProxyList>
      </Hints>
    </Proxy>

    <Proxy name="KineflowNoEmitter" label="None" class="vtkKineflowEmitter">
      <Documentation>No emitter, for a tracer with a seed source.</Documentation>
    </Proxy>
  </ProxyGroup>

  <ProxyGroup name="kineflow_regions">
    <Proxy name="KineflowWholeDomain" label="Domain" class="vtkKineflowEmitter">
      <Documentation>Residence time counts everywhere.</Documentation>
    </Proxy>

    <Proxy name="KineflowSphereRegion" label="Sphere" class="vtkKineflowEmitter">
      <Documentation>Residence time counts in a ball.</Documentation>
      <InputProperty name="Input" is_internal="1" panel_visibility="never">
        <Documentation>The flow, whose bounds place the 3D widget.</Documentation>
      </InputProperty>
@Sphere@
    </Proxy>

    <Proxy name="KineflowBoxRegion" label="Box" class="vtkKineflowEmitter">
      <Documentation>Residence time counts in a box.</Documentation>
      <InputProperty name="Input" is_internal="1" panel_visibility="never">
        <Documentation>The flow, whose bounds place the 3D widget.</Documentation>
      </InputProperty>
@Box@
    </Proxy>
  </ProxyGroup>
</ServerManagerConfiguration>
