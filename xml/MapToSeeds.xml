<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="KineflowMapToSeeds" class="vtkKineflowMapToSeeds" label="Kineflow Map To Seeds"
                 executive="vtkCompositeDataPipeline">
      <Documentation short_help="Show on the seeds what became of their particles."
                     long_help="Show on the seeds what became of their particles.">
        Gives each seed the mean of every array over the particles that came from it, as for a map of
        residence time on an inlet. A pathline counts by its last vertex.
      </Documentation>
      <OutputPort index="0" name="Seeds">
        <Documentation>A copy of the seed source with its cells, as it was at SeedTime.</Documentation>
        <Array name="NAME" on="points">The mean of each of the particles' arrays. NaN for a seed without
          a particle.</Array>
        <Array name="ParticlePosition" on="points">The mean of their coordinates.</Array>
        <Array name="NumberOfParticles" on="points">How many particles came from the seed.</Array>
      </OutputPort>

      <InputProperty name="Input" port_index="1" clean_command="RemoveParticles" command="AddInputConnection" multiple_input="1">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type" composite_data_supported="0">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>The tracer's particles or pathlines, its ended particles, or both.</Documentation>
      </InputProperty>
      <InputProperty name="SeedSource" port_index="0" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>The tracer's seed source.</Documentation>
      </InputProperty>
      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The times of the tracer.</Documentation>
      </DoubleVectorProperty>
      <Hints>
        <ShowInMenu category="Kineflow" icon=":/Kineflow/seeds.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
