<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="KineflowFTLE" class="vtkKineflowFTLE" label="Kineflow FTLE"
                 executive="vtkCompositeDataPipeline">
      <Documentation short_help="Find where a flow stretches fluid most."
                     long_help="Find where a flow stretches fluid most.">
        Computes the finite-time Lyapunov exponent on a grid, for the flow that starts at the present time.
        Forward, its ridges separate fluid that goes different ways. Backward, they are where dye gathers.
      </Documentation>
@FlowInput@
      <DoubleVectorProperty name="IntegrationTime" command="SetIntegrationTime" number_of_elements="1"
                            default_values="0">
        <Documentation>How long to trace for; negative is backward. 0 goes forward for a quarter of the
          data's time, for one period, or for about one crossing of a steady flow.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="Dimensions" command="SetDimensions" number_of_elements="3"
                         default_values="0 0 0">
        <Documentation>The points along x, y and z. 1 gives a plane through the middle of the bounds.
          0 chooses, and gives a plane for a flat mesh.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="Bounds" command="SetBounds" number_of_elements="6"
                            default_values="0 0 0 0 0 0">
        <Documentation>The lowest and highest x, then y, then z of the grid. All zeros take those of the
          input.</Documentation>
      </DoubleVectorProperty>

@Integration@
      <StringVectorProperty name="Summary" command="GetSummary" information_only="1"
                            number_of_elements="1" default_values="" panel_visibility="default"
                            panel_widget="kineflow_summary">
        <Documentation>What ran, and the grid, step rate and memory of the last field.</Documentation>
      </StringVectorProperty>
      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The times from which there is data for the whole integration time.</Documentation>
      </DoubleVectorProperty>
      <Hints>
        <ShowInMenu category="Kineflow" icon=":/Kineflow/ftle.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
