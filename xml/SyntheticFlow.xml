<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="KineflowSyntheticFlow" class="vtkKineflowSyntheticFlow"
                 label="Kineflow Synthetic Flow">
      <Documentation short_help="Make a flow with a known answer."
                     long_help="Make a time series of tetrahedra with a known velocity.">
        Fills the box from (-0.5, -0.5, -1) to (0.5, 0.5, 1) with tetrahedra that carry a known
        velocity, to try the tracer and to check results.
      </Documentation>
      <OutputPort index="0" name="Flow">
        <Documentation>An unstructured grid.</Documentation>
        <Array name="Velocity" on="points">That of Case.</Array>
      </OutputPort>

      <IntVectorProperty name="Case" command="SetCase" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Helix"/>
          <Entry value="1" text="Spiral"/>
          <Entry value="2" text="Five Step"/>
          <Entry value="3" text="ABC"/>
        </EnumerationDomain>
        <Documentation>Helix is (-y, x, 0.1). Spiral is (-0.1 x - y, x - 0.1 y, 0.2 z). Five Step is
          (-y, x, c), where c is linear between 0, 2, 0, -2 and 0 at the quarters of Duration. These
          three follow Bu&#223;ler et al. (EGPGV 2011), and are linear in space, so the mesh adds no
          error. ABC is 0.05 (A sin Z + cos Y, B sin X + A cos Z, sin Y + B cos X), where X is 2 pi x
          and so on, A is sqrt(3) + 0.5 sin(pi t), and B is sqrt(2). It is chaotic, and periodic over
          the box.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="Mesh" command="SetMesh" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Static"/>
          <Entry value="1" text="Moving"/>
          <Entry value="2" text="Remeshed"/>
        </EnumerationDomain>
        <Documentation>Whether the mesh stays, moves its inner points, or is new at each step.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="Resolution" command="SetResolution" number_of_elements="1"
                         default_values="20">
        <IntRangeDomain name="range" min="1" max="350"/>
        <Documentation>The mesh has 12 times the cube of this many tetrahedra. From 1 to
          350.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="NumberOfSteps" command="SetNumberOfSteps" number_of_elements="1"
                         default_values="41">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>How many evenly spaced time steps there are. From 1 to 1,000,000. 1 gives steady
          data.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="Duration" command="SetDuration" number_of_elements="1"
                            default_values="4">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>The time of the last step, which must be over 0. The first is at
          0.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The times of the steps.</Documentation>
      </DoubleVectorProperty>
      <Hints>
        <ShowInMenu category="Kineflow" icon=":/Kineflow/flow.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
