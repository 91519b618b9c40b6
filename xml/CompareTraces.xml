<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="KineflowCompareTraces" class="vtkKineflowCompareTraces" label="Kineflow Compare Traces"
                 executive="vtkCompositeDataPipeline">
      <Documentation short_help="Chart how far the particles of two traces drift apart."
                     long_help="Chart how far the particles of two traces drift apart.">
        Pairs the particles or pathlines of two traces by ParticleId, and gives their distance over
        time, after Figure 6 of Bu&#223;ler et al. (EGPGV 2011).
      </Documentation>
      <OutputPort index="0" name="Distances">
        <Documentation>A table with a row for each of the reference's times that the input reaches. It
          opens as a chart.</Documentation>
        <Array name="Time" on="rows">The reference's time.</Array>
        <Array name="MeanDistance" on="rows">The mean distance between the pairs, in the mesh's
          units.</Array>
        <Array name="WorstDistance" on="rows">The largest such distance.</Array>
        <Array name="CumulativeDistance" on="rows">The sum of MeanDistance over the rows so far.</Array>
        <Array name="N Pairs" on="rows">The particles that both traces have.</Array>
        <Array name="N Unpaired" on="rows">The particles that only one has.</Array>
      </OutputPort>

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
