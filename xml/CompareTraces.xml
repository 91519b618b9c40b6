<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="KineflowCompareTraces" class="vtkKineflowCompareTraces" label="Kineflow Compare Traces"
                 executive="vtkCompositeDataPipeline">
      <Documentation short_help="Chart how far the particles of two traces drift apart."
                     long_help="Chart how far the particles of two traces drift apart.">
        Pairs the particles of two traces by ParticleId, and gives their mean, worst and cumulative
        distance at each time of the reference.
      </Documentation>
      <InputProperty name="Input" port_index="0" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type" composite_data_supported="0">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>The particles or pathlines to judge.</Documentation>
      </InputProperty>
      <InputProperty name="Reference" port_index="1" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type" composite_data_supported="0">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>The trace to measure from, with the same seeds and releases.</Documentation>
      </InputProperty>
      <Hints>
        <ShowInMenu category="Kineflow" icon=":/Kineflow/compare.svg"/>
        <View type="XYChartView"/>
        <Plotable/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
