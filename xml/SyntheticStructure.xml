<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="KineflowSyntheticStructure" class="vtkKineflowSyntheticStructure"
                 label="Kineflow Synthetic Structure">
      <Documentation short_help="Make a structure in motion."
                     long_help="Make a time series of a collapsing bridge or a shaken tower, at any size.">
        Makes hexahedra with moving points. The motion is made up to resemble the two cases of Xu et al.
        (2014); it is no analysis. MPI ranks share out the parts, of which the tower has only one.
      </Documentation>
      <OutputPort index="0" name="Structure">
        <Documentation>An unstructured grid, in metres and seconds.</Documentation>
        <Array name="Displacement" on="points">From the place at rest. It is already in the
          coordinates.</Array>
        <Array name="Stress" on="points">A made-up scalar to colour by.</Array>
        <Array name="Part" on="cells">The number of the block.</Array>
      </OutputPort>

      <IntVectorProperty name="Case" command="SetCase" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Bridge"/>
          <Entry value="1" text="Tower"/>
        </EnumerationDomain>
        <Documentation>The bridge's four stone arches give way one after another over 18 s: blocks fall,
          tumble and hit the ground, and elements are deleted. The tower of 632 m bends and twists for
          40 s, under shaking from 0.08 to 5 Hz.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="NumberOfPoints" command="SetNumberOfPoints" number_of_elements="1"
                         default_values="20000">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>The mesh gets about this many points. From 1 to 200,000,000.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="NumberOfSteps" command="SetNumberOfSteps" number_of_elements="1"
                         default_values="832">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>How many evenly spaced time steps there are. From 1 to
          10,000,000.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The times of the steps.</Documentation>
      </DoubleVectorProperty>
      <Hints>
        <ShowInMenu category="Kineflow" icon=":/Kineflow/structure.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
