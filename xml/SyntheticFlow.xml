<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="KineflowSyntheticFlow" class="vtkKineflowSyntheticFlow"
                 label="Kineflow Synthetic Flow">
      <Documentation short_help="Make a flow with a known answer."
                     long_help="Make a time series of tetrahedra with a known velocity.">
        Fills the box from (-0.5, -0.5, -1) to (0.5, 0.5, 1) with tetrahedra that carry the point
        array Velocity.
      </Documentation>
      <IntVectorProperty name="Case" command="SetCase" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Helix"/>
          <Entry value="1" text="Spiral"/>
          <Entry value="2" text="Five Step"/>
          <Entry value="3" text="ABC"/>
        </EnumerationDomain>
        <Documentation>Helix is (-y, x, 0.1). Spiral is (-0.1 x - y, x - 0.1 y, 0.2 z). Five Step is
          (-y, x, c), where c is 0, 2, 0, -2 and 0 at the quarters of the duration. ABC is an unsteady,
          chaotic Arnold-Beltrami-Childress flow.</Documentation>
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
        <Documentation>The mesh has 12 times the cube of this many tetrahedra.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="NumberOfSteps" command="SetNumberOfSteps" number_of_elements="1"
                         default_values="41">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>How many evenly spaced time steps there are. 1 gives steady data.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="Duration" command="SetDuration" number_of_elements="1"
                            default_values="4">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>The time of the last step. The first is at 0.</Documentation>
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
