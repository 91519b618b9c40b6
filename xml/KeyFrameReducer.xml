<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <KineflowReducerProxy name="KineflowKeyFrameReducer" class="vtkKineflowKeyFrameReducer"
                          label="Kineflow Key Frame Reducer"
                          executive="vtkCompositeDataPipeline">
      <Documentation short_help="Keep only the time steps that matter."
                     long_help="Keep the few time steps from which a spline rebuilds the others within a chosen error.">
        Reads the whole series and chooses its key frames. Put the Kineflow B Spline Interpolator behind
        it to get every step back.
      </Documentation>
      <OutputPort index="0" name="Key Frames">
        <Documentation>The input, at the key times only.</Documentation>
      </OutputPort>
      <OutputPort index="1" name="Errors">
        <Documentation>A table with a row for each original step. It opens as a chart.</Documentation>
        <Array name="Time" on="rows">The step's time.</Array>
        <Array name="Key Frames" on="rows">Negative at a key, to chart as a tick, and otherwise
          0.</Array>
        <Array name="NAME Worst" on="rows">For each array that changes, in Arrays or not: its largest
          error, as Tolerance measures it.</Array>
        <Array name="NAME RMS" on="rows">Its root mean square error, in the same measure.</Array>
        <Array name="NumberOfKeyFrames" on="field data">The keys kept.</Array>
        <Array name="BytesKept" on="field data">The size of their changing arrays.</Array>
        <Array name="WorstError" on="field data">The largest error of the arrays that the keys were
          chosen for.</Array>
        <Array name="Similarity" on="field data">The lower of two correlation coefficients: of the mean,
          and of the largest, displacement of sample points over time, against the spline's.</Array>
      </OutputPort>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <InputArrayDomain name="arrays" attribute_type="any-except-field" optional="1"/>
        <Documentation>A time series of any dataset, or of a composite of them.</Documentation>
      </InputProperty>

      <IntVectorProperty name="Method" command="SetMethod" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Error Bound"/>
          <Entry value="1" text="Clustering"/>
        </EnumerationDomain>
        <Documentation>Error Bound guarantees the tolerance with as few keys as it can find.
          Clustering is the method of Xu et al. (2014), which fills a memory budget.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="Tolerance" command="SetTolerance" number_of_elements="1"
                            default_values="0.01">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="CompositeDecorator">
            <Expression type="and">
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Method" value="0"/>
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="NumberOfKeyFrames" value="0"/>
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="MemoryBudget" value="0"/>
            </Expression>
          </PropertyWidgetDecorator>
        </Hints>
        <Documentation>The largest error at any point and any original step, as a share of that array's
          largest change from the first step. Vectors and tensors are measured by length. It must be 0
          or more.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="NumberOfKeyFrames" command="SetNumberOfKeyFrames" number_of_elements="1"
                         default_values="0">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>Keeps at most this many keys, in place of Tolerance. 0 is off.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="MemoryBudget" command="SetMemoryBudget" number_of_elements="1"
                            default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>Keeps as many keys as fit in this many megabytes of changing arrays, in place of
          Tolerance. 0 is off, but Clustering then takes 0.8 of the GPU's free memory, or 800 without a
          GPU.</Documentation>
      </DoubleVectorProperty>
      <StringVectorProperty name="Arrays" command="AddArray" clean_command="ClearArrays"
                            repeat_command="1" number_of_elements_per_command="1" number_of_elements="0">
        <ArrayListDomain name="array_list" input_domain_name="arrays" none_string="Points"
                         data_type="VTK_FLOAT VTK_DOUBLE">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
        </Hints>
        <Documentation>The arrays that the keys are chosen for; Points is the coordinates. With none
          chosen, all are. The errors of the others are still reported.</Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="Knots" command="SetKnots" number_of_elements="1" default_values="0"
                         panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Key Times"/>
          <Entry value="1" text="Uniform"/>
        </EnumerationDomain>
        <Documentation>The spline that errors are measured with, and that the interpolator then uses.
          Uniform is that of Xu et al.</Documentation>
      </IntVectorProperty>

      <StringVectorProperty name="Summary" command="GetSummary" information_only="1"
                            number_of_elements="1" default_values="" panel_visibility="default"
                            panel_widget="kineflow_summary">
        <Documentation>The keys kept, their size, the worst error, and the similarity coefficient of
          Xu et al.</Documentation>
      </StringVectorProperty>
      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The key times, once the filter has been updated.</Documentation>
      </DoubleVectorProperty>
      <Hints>
        <ShowInMenu category="Kineflow" icon=":/Kineflow/reduce.svg"/>
        <View type="XYChartView" port="1"/>
      </Hints>
    </KineflowReducerProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
